// Command provider serves the case of package faulty that FAULTY_CASE names.
package main

import (
	"context"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfreg/tfreg/registry/registrytest/testdata/faulty"
)

const address = "example.com/tfreg/faulty"

func main() {
	var err error
	ctx := context.Background()
	if p := faulty.Cases()[os.Getenv("FAULTY_CASE")].Provider; p.Protocol5 {
		err = tf5server.Serve(address, p.Server5(ctx))
	} else {
		err = tf6server.Serve(address, p.Server6(ctx))
	}
	if err != nil {
		log.Fatal(err)
	}
}
