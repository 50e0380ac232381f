package rename

import "github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"

func Protocol6(server func() reader.Server) func() reader.Server {
	return func() reader.Server { return &reader.Renaming{Server: server()} }
}

func Protocol5(server func() reader.Server) func() reader.Server { return Protocol6(server) }

func IsMarker(name string) bool { panic("native") }
