ephemeral "campus_gate_pass" "electrician" {
  visitor = "electrician"
}
