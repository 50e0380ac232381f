package ioutil

import "os"

var ReadFile, ReadDir = os.ReadFile, os.ReadDir
