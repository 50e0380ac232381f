// Package faulty is a catalogue of providers, each with what registrytest and
// what Terraform should say of it.
package faulty

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A Case is a provider called "faulty", and the verdicts on it.
type Case struct {
	Provider Provider
	// Want is registrytest's problems, in order. It is empty for an oddity.
	Want []Problem

	// Since is the first version of Terraform to have what the case needs, if that is after 1.11.
	Since string
	// Config is a configuration that meets the fault. The default only loads the provider.
	Config string
	// Query is a query file. With one, Terraform runs query instead of plan.
	Query string
	// Env is added to Terraform's environment.
	Env []string
	// Refusal is part of Terraform's error. It is empty for an oddity.
	Refusal string
}

// A Problem has a cause, a place (kind, name, schema and path, with spaces
// between), and part of its message.
type Problem struct{ Cause, At, Says string }

func one(cause, at, says string) []Problem { return []Problem{{cause, at, says}} }

// Cases returns the catalogue by name.
func Cases() map[string]Case {
	all := make(map[string]Case)
	for group, cases := range map[string]map[string]Case{
		"registration": registrationCases(),
		"framework":    frameworkCases(),
		"schema":       schemaCases(),
		"protocol":     protocolCases(),
		"mux":          muxCases(),
		"sdkv2":        sdkv2Cases(),
		"oddity":       oddities(),
	} {
		for name, c := range cases {
			all[group+"/"+name] = c
		}
	}
	return all
}

// A Provider has one or more servers, which are muxed in this order.
type Provider struct {
	Framework provider.Provider
	SDKv2     *sdk.Provider
	Raw       *Raw
	Protocol5 bool
}

// Server5 serves the provider over protocol 5.
func (p Provider) Server5(ctx context.Context) func() tfprotov5.ProviderServer {
	var servers []func() tfprotov5.ProviderServer
	if p.Framework != nil {
		servers = append(servers, providerserver.NewProtocol5(p.Framework))
	}
	if p.SDKv2 != nil {
		servers = append(servers, p.SDKv2.GRPCProvider)
	}
	if len(servers) == 1 {
		return servers[0]
	}
	return must(tf5muxserver.NewMuxServer(ctx, servers...)).ProviderServer
}

// Server6 serves the provider over protocol 6.
func (p Provider) Server6(ctx context.Context) func() tfprotov6.ProviderServer {
	var servers []func() tfprotov6.ProviderServer
	if p.Framework != nil {
		servers = append(servers, providerserver.NewProtocol6(p.Framework))
	}
	if p.SDKv2 != nil {
		servers = append(servers, func() tfprotov6.ProviderServer { return must(tf5to6server.UpgradeServer(ctx, p.SDKv2.GRPCProvider)) })
	}
	if p.Raw != nil {
		servers = append(servers, p.Raw.Server)
	}
	if len(servers) == 1 {
		return servers[0]
	}
	return must(tf6muxserver.NewMuxServer(ctx, servers...)).ProviderServer
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
