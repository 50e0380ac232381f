resource "campus_room" "lab" {
  name  = "lab"
  seats = 24
}

data "campus_room" "lab" {
  name       = campus_room.lab.name
  depends_on = [campus_room.lab]
}

output "seats" {
  value = data.campus_room.lab.seats
}
