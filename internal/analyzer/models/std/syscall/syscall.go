package syscall

import "os"

func Getenv(name string) (string, bool) { return os.LookupEnv(name) }
func Setenv(name, value string) error   { return os.Setenv(name, value) }
func Unsetenv(name string) error        { return os.Unsetenv(name) }
