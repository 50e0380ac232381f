//go:build !linux

package main

func hasAddressLimit() bool { return false }
