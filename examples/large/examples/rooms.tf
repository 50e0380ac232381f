resource "campus_room" "lab" {
  name  = "lab"
  seats = 24
}

data "campus_seats" "all" {
  depends_on = [campus_room.lab]
}

output "seats" {
  value = data.campus_seats.all.total
}
