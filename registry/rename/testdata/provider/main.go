// Provider serves the release and the layout that its environment names.
package main

import (
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfreg/tfreg/registry/rename/testdata/releases"
)

func main() {
	const address = "example.com/tfreg/campus"
	server := releases.Layouts[os.Getenv("LAYOUT")](releases.Release(os.Getenv("RELEASE")))
	var err error
	if server.Protocol5 != nil {
		err = tf5server.Serve(address, server.Protocol5)
	} else {
		err = tf6server.Serve(address, server.Protocol6)
	}
	if err != nil {
		log.Fatal(err)
	}
}
