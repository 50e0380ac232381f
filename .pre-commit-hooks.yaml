- id: regcheck
  name: regcheck
  description: Find a Terraform provider's duplicated, lost and misnamed registrations.
  entry: regcheck check
  language: golang
  files: (\.go|\.tf|\.tofu|\.tfquery\.hcl|(^|/)go\.(mod|work))$
  pass_filenames: false
