package typename

import "strings"

// Prefix returns the first word of a type's name, by which Terraform picks the type's provider.
func Prefix(name string) string {
	word, _, _ := strings.Cut(name, "_")
	return word
}

// CommonPrefix returns the prefix that more than half of the names have, or nothing.
func CommonPrefix(names []string) string {
	counts := map[string]int{}
	for _, name := range names {
		prefix := Prefix(name)
		if counts[prefix]++; counts[prefix] > len(names)/2 {
			return prefix
		}
	}
	return ""
}
