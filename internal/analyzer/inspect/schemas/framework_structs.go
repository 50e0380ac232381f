package schemas

import (
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// These tables make the framework's real structs by their names. A resource's stand for those of the other kinds.

var schemaStructs = map[string]func() any{
	"BoolAttribute":         func() any { return &schema.BoolAttribute{} },
	"DynamicAttribute":      func() any { return &schema.DynamicAttribute{} },
	"Float32Attribute":      func() any { return &schema.Float32Attribute{} },
	"Float64Attribute":      func() any { return &schema.Float64Attribute{} },
	"Int32Attribute":        func() any { return &schema.Int32Attribute{} },
	"Int64Attribute":        func() any { return &schema.Int64Attribute{} },
	"ListAttribute":         func() any { return &schema.ListAttribute{} },
	"MapAttribute":          func() any { return &schema.MapAttribute{} },
	"NumberAttribute":       func() any { return &schema.NumberAttribute{} },
	"ObjectAttribute":       func() any { return &schema.ObjectAttribute{} },
	"SetAttribute":          func() any { return &schema.SetAttribute{} },
	"StringAttribute":       func() any { return &schema.StringAttribute{} },
	"ListNestedAttribute":   func() any { return &schema.ListNestedAttribute{} },
	"MapNestedAttribute":    func() any { return &schema.MapNestedAttribute{} },
	"SetNestedAttribute":    func() any { return &schema.SetNestedAttribute{} },
	"SingleNestedAttribute": func() any { return &schema.SingleNestedAttribute{} },
	"ListNestedBlock":       func() any { return &schema.ListNestedBlock{} },
	"SetNestedBlock":        func() any { return &schema.SetNestedBlock{} },
	"SingleNestedBlock":     func() any { return &schema.SingleNestedBlock{} },
}

var identityStructs = map[string]func() any{
	"BoolAttribute":    func() any { return &identityschema.BoolAttribute{} },
	"Float32Attribute": func() any { return &identityschema.Float32Attribute{} },
	"Float64Attribute": func() any { return &identityschema.Float64Attribute{} },
	"Int32Attribute":   func() any { return &identityschema.Int32Attribute{} },
	"Int64Attribute":   func() any { return &identityschema.Int64Attribute{} },
	"ListAttribute":    func() any { return &identityschema.ListAttribute{} },
	"NumberAttribute":  func() any { return &identityschema.NumberAttribute{} },
	"StringAttribute":  func() any { return &identityschema.StringAttribute{} },
}

var functionStructs = map[string]func() any{
	"BoolParameter":    func() any { return &function.BoolParameter{} },
	"DynamicParameter": func() any { return &function.DynamicParameter{} },
	"Float32Parameter": func() any { return &function.Float32Parameter{} },
	"Float64Parameter": func() any { return &function.Float64Parameter{} },
	"Int32Parameter":   func() any { return &function.Int32Parameter{} },
	"Int64Parameter":   func() any { return &function.Int64Parameter{} },
	"ListParameter":    func() any { return &function.ListParameter{} },
	"MapParameter":     func() any { return &function.MapParameter{} },
	"NumberParameter":  func() any { return &function.NumberParameter{} },
	"ObjectParameter":  func() any { return &function.ObjectParameter{} },
	"SetParameter":     func() any { return &function.SetParameter{} },
	"StringParameter":  func() any { return &function.StringParameter{} },
	"BoolReturn":       func() any { return &function.BoolReturn{} },
	"DynamicReturn":    func() any { return &function.DynamicReturn{} },
	"Float32Return":    func() any { return &function.Float32Return{} },
	"Float64Return":    func() any { return &function.Float64Return{} },
	"Int32Return":      func() any { return &function.Int32Return{} },
	"Int64Return":      func() any { return &function.Int64Return{} },
	"ListReturn":       func() any { return &function.ListReturn{} },
	"MapReturn":        func() any { return &function.MapReturn{} },
	"NumberReturn":     func() any { return &function.NumberReturn{} },
	"ObjectReturn":     func() any { return &function.ObjectReturn{} },
	"SetReturn":        func() any { return &function.SetReturn{} },
	"StringReturn":     func() any { return &function.StringReturn{} },
}
