resource "campus_locker" "ada" {
  name   = provider::campus::locker_name("lib", 7)
  holder = "Ada"
}
