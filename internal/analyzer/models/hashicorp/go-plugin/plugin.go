package plugin

import (
	actual "github.com/hashicorp/go-plugin"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/reader"
)

type PluginSet map[string]actual.Plugin

type ServeConfig struct {
	Plugins          PluginSet
	VersionedPlugins map[int]PluginSet
}

func Serve(config *ServeConfig) {
	newest, plugins := 0, config.Plugins
	for version, set := range config.VersionedPlugins {
		if version > newest {
			newest, plugins = version, set
		}
	}
	if plugin, ok := plugins["provider"]; ok {
		// Each version of the protocol has its own type of plugin.
		reader.Serve("", intrinsic.Member[func() reader.Server](plugin, "GRPCProvider")())
	}
}
