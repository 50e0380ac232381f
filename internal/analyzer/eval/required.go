package eval

import "github.com/tfreg/tfreg/internal/analyzer/load"

// Required returns the code that may lead to a change of a package variable that matters.
func (p *Plan) Required() load.Reach { return p.required }
