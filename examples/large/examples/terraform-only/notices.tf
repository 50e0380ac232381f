# terraform apply -invoke=action.campus_announce.exams
action "campus_announce" "exams" {
  config {
    name = "library"
    text = "Open all night during exams."
  }
}
