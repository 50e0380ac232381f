# Served by SDKv2.
resource "campus_locker" "ada" {
  name   = "LIB-007"
  holder = "Ada"
}

# Served by the framework: from the map, from init and from the slice.
resource "campus_room" "lab" {
  name  = "lab"
  seats = 24
}

resource "campus_notice" "library" {
  name = "library"
  text = "Open all night during exams."
}

data "campus_lockers" "all" {
  depends_on = [campus_locker.ada]
}

output "holders" {
  value = data.campus_lockers.all.holders
}
