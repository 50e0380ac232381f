- id: regcheck
  name: regcheck
  description: Find a Terraform provider's duplicated, lost and misnamed registrations.
  entry: regcheck check
  language: golang
  # pre-commit matches no deleted file, and a deletion is one way to lose a type.
  always_run: true
  pass_filenames: false
