// Package oracle has only tests. They hold regcheck's engine to the real thing:
// each builds providers with the real libraries, starts them as Terraform does,
// and compares what they serve with what the engine reads from their source.
//
// A fixture is a txtar file in a folder of testdata:
//
//	providers  the ways in which providers reach their lists
//	language   Go's semantics, and the models of the standard library
//	puzzles    what the engine need not follow, but must not get wrong
//	schemas    the models of the plugin libraries' schemas
//	companions the models of the framework's validators, timeouts and custom types
//
// It holds module example.com/campus, less its go.mod and the helpers of testdata/kit.txtar.
// The folders under deps/ are modules in vendor/, and those under absent/ are
// modules that were never downloaded: deps/x is example.com/x. Lines of the
// archive's comment may say:
//
//	go: 1.21          the module's go line
//	env: NAME=VALUE   the environment
//	tags: a b         build tags, which no other fixture may use
//	want: honest      the right list or a gap
//	want: subset      as honest, and nothing is listed that is not served
//	schemas: honest   the right schemas or gaps, where the list must be right
//
// A fixture that may have a gap records what it gives, in lines that start with
// "gives:". Any change fails the test, and the flag -update writes the lines again.
//
// By default the list must be right and have no gap. A comment such as
// "// registers resource campus_room" marks an entry's position. A name that is
// marked twice must be found twice, and any other once.
//
// Every schema must be what Terraform would print, by itself and among the others.
// Package coin has values that the engine cannot tell. A provider that uses them is
// run once for each side, and a gap may cover only what differs between the two runs.
//
// The generator composes providers from the templates in testdata/generator: for their
// lists, for their schemas, and for the behavior that the extended facts describe.
// To try more of them, or to keep the source of those that fail:
//
//	go test ./internal/harness/oracle -run TestGenerated -timeout 0 -providers 3000 -seed 1 -keep DIR
package oracle
