resource "campus_room" "lab" {
  name  = "lab"
  seats = 24
}

moved {
  from = campus_hall.lab
  to   = campus_room.lab
}
