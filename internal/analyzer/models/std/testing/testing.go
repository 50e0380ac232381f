package testing

func Testing() bool { return false }
