// Package intrinsic is what models can ask of the evaluator beyond plain Go.
package intrinsic

// Abort ends the program, as os.Exit does.
func Abort(message string) { panic("native") }

// Unknown returns a value that cannot be told. The phrase names what is not followed.
func Unknown[T any](phrase string) T { panic("native") }

// IsKnown reports whether a value is known. Its elements and fields need not be.
func IsKnown(v any) bool { panic("native") }

// Escape hands a value to code that is not followed, which may change all that it leads to.
func Escape(v any, phrase string) { panic("native") }

// Unfollowed notes that the program did something which may have changed anything.
func Unfollowed(phrase string) { panic("native") }

// Member returns a field or a method of a value whose type the model cannot name.
func Member[T any](v any, name string) T { panic("native") }

// Platform returns the operating system and the architecture that the program is read for.
func Platform() (goos, goarch string) { panic("native") }

// ModuleIsAtLeast reports whether the program requires a module at a version or later.
func ModuleIsAtLeast(module, version string) bool { panic("native") }

// UnknownFrom returns a value that is unknown for the same reason as v.
func UnknownFrom[T any](v any) T { panic("native") }

// Append is text + more, in a time that does not grow with text.
func Append(text, more string) string { panic("native") }

// Finish returns a text that Append made, and counts the work that Append put off.
func Finish(text string) string { panic("native") }

// Ending returns as much of the end of a string as is known.
func Ending(s string) string { panic("native") }
