package regcheck_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tfreg/tfreg/regcheck"
	"github.com/tfreg/tfreg/registry/registration"
)

func ExampleAnalyze() {
	report, err := regcheck.Analyze(context.Background(), regcheck.Options{Dir: "../examples/migrating"})
	if err != nil {
		log.Fatal(err)
	}
	if !report.Complete() {
		log.Fatal("types may be missing: ", report.Findings)
	}
	for _, r := range report.Providers[0].Registrations {
		fmt.Println(r.Kind, r.Name, r.SDK)
	}
	// Output:
	// resource campus_locker sdkv2
	// resource campus_notice framework
	// resource campus_room framework
	// data_source campus_lockers framework
}

// This counts the resources that are left to migrate.
func ExampleAnalyze_filter() {
	report, err := regcheck.Analyze(context.Background(), regcheck.Options{
		Dir:    "../examples/migrating",
		Filter: regcheck.Filter{Kinds: []regcheck.Kind{registration.Resource}},
	})
	if err != nil {
		log.Fatal(err)
	}
	count := report.Providers[0].Count()
	fmt.Println(count.SDKv2, "of", count.Total)
	// Output: 1 of 3
}

func ExampleAnalyze_check() {
	report, err := regcheck.Analyze(context.Background(), regcheck.Options{Dir: "../initreg/testdata/duplicate", Check: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s:%d: %s [%s]\n", f.Position.File, f.Position.Line, f.Message, f.Rule)
	}
	// Output: room.go:9: resource "campus_room" is registered twice [duplicate]
}

func ExampleReadReport() {
	saved := `{"format_version": 1, "providers": [{"name": "campus", "complete": true, "registrations": [
		{"kind": "resource", "name": "campus_room", "sdk": "framework"},
		{"kind": "resource", "name": "campus_gate", "sdk": "sdkv2"}
	]}]}`
	report, err := regcheck.ReadReport(strings.NewReader(saved))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", report.Providers[0].Count())
	// Output: {Total:2 Framework:1 SDKv2:1 Protocol:0}
}
