terraform {
  required_providers {
    campus = {
      source = "example.com/tfreg/campus"
    }
  }
}

provider "campus" {
  path = "campus.json"
}
