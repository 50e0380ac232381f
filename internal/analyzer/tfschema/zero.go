package tfschema

// ZeroUnknown gives each unknown field in the schema its zero value.
func (s *Schema) ZeroUnknown() {
	zeroDocs(s.Unknown, &s.Docs)
	zero(s.Unknown, FactVersion, &s.Version)
	zero(s.Unknown, FactIdentity, &s.Identity)
	s.Attributes.zeroUnknown()
	if id := s.Identity; id != nil {
		zero(id.Unknown, FactVersion, &id.Version)
		id.Attributes.zeroUnknown()
	}
	if f := s.Function; f != nil {
		zero(f.Unknown, FactReturn, &f.Return)
		for _, p := range append([]*Parameter{f.Variadic}, f.Parameters...) {
			p.zeroUnknown()
		}
	}
}

func zero[T any](u Unknown, fact Fact, field *T) {
	if u.Gap(fact) != nil {
		var zero T
		*field = zero
	}
}

func zeroDocs(u Unknown, d *Docs) {
	zero(u, FactDescription, &d.Description)
	zero(u, FactMarkdown, &d.Markdown)
	zero(u, FactDeprecated, &d.Deprecated)
	zero(u, FactDeprecationMessage, &d.DeprecationMessage)
}

func (p *Parameter) zeroUnknown() {
	if p != nil {
		zero(p.Unknown, FactName, &p.Name)
		zero(p.Unknown, FactDescription, &p.Description)
		zero(p.Unknown, FactType, &p.Type)
		p.Constraints.zeroUnknown()
	}
}

func (as Attributes) zeroUnknown() {
	for _, a := range as {
		a.Attributes.zeroUnknown()
		a.Constraints.zeroUnknown()
		u := a.Unknown
		if len(u) == 0 {
			continue
		}
		if u[FactAll] != nil {
			*a = Attribute{Unknown: Unknown{FactAll: u[FactAll]}, Form: a.Form, Position: a.Position}
			a.Mark(FactForm, u[FactForm])
			continue
		}
		zeroDocs(u, &a.Docs)
		zero(u, FactType, &a.Type)
		zero(u, FactNesting, &a.Nesting)
		zero(u, FactRequired, &a.Required)
		zero(u, FactOptional, &a.Optional)
		zero(u, FactComputed, &a.Computed)
		zero(u, FactMinItems, &a.MinItems)
		zero(u, FactMaxItems, &a.MaxItems)
		zero(u, FactReplaces, &a.Replaces)
		zero(u, FactDefaultEnv, &a.DefaultEnv)
		zero(u, FactPlanModifiers, &a.PlanModifiers)
	}
}

func (c *Constraints) zeroUnknown() {
	if c == nil {
		return
	}
	zero(c.Unknown, FactOneOf, &c.OneOf)
	zero(c.Unknown, FactOneOf, &c.IgnoreCase)
	zero(c.Unknown, FactNoneOf, &c.NoneOf)
	zero(c.Unknown, FactRange, &c.Range)
	zero(c.Unknown, FactLength, &c.Length)
	zero(c.Unknown, FactItems, &c.Items)
	zero(c.Unknown, FactPatterns, &c.Patterns)
	c.Elements.zeroUnknown()
	c.Keys.zeroUnknown()
}
