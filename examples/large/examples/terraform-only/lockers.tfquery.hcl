# terraform query
list "campus_locker" "all" {
  provider = campus
}
