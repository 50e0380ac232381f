# Left out: the campus chooses the hours.
resource "campus_gate" "main" {
  name = "main"
}

# Empty: the gate never opens.
resource "campus_gate" "old" {
  name  = "old"
  hours = []
}

resource "campus_gate" "deliveries" {
  name  = "deliveries"
  hours = [{ opens = "05:00", closes = "08:00" }]
}
