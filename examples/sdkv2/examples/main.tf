resource "campus_locker" "ada" {
  name   = "LIB-007"
  holder = "Ada"
}

# For those who made it when it was a cubby.
moved {
  from = campus_cubby.ada
  to   = campus_locker.ada
}

data "campus_holder" "of_007" {
  locker = campus_locker.ada.id
}

output "holder" {
  value = data.campus_holder.of_007.name
}
