package verdict

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/inspect/schemas"
	"github.com/tfreg/tfreg/internal/analyzer/inventory"
	"github.com/tfreg/tfreg/internal/analyzer/tfschema"
	"github.com/tfreg/tfreg/internal/library/kind"
	"github.com/tfreg/tfreg/internal/library/offer"
	"github.com/tfreg/tfreg/internal/library/typename"
)

// relationFault matches what SDKv2 says of an attribute that names another one.
var relationFault = regexp.MustCompile(`^(ConflictsWith|RequiredWith|ExactlyOneOf|AtLeastOneOf): `)

// isCertain reports whether a fault is the provider's, and not a placeholder's. A fault that a rule about the list reports is left to it.
func (t *trial) isCertain(u *schemas.Unit, f offer.Fault) bool {
	switch {
	case u.Replica == nil || u.Kind != "" && typename.Validate(u.Name) != nil:
		return false
	case f.Cause == offer.NeedsProtocol6 && f.Path == "":
		return false
	case f.Cause == offer.SDKv2Check && t.HasOlderSDK:
		return false
	case u.Replica.Guessed[f.Path]:
		return false
	case !u.Replica.Partial:
		return true
	case f.Path == "" || relationFault.MatchString(f.Message):
		return false
	}
	// Any other fault of an attribute depends only on that attribute, and on those in it.
	a := attributesOf(u, f).At(f.Path)
	if a == nil || schemas.HasPlaceholder(a.Unknown) {
		return false
	}
	for _, inner := range a.Attributes.All() {
		if schemas.HasPlaceholder(inner.Unknown) {
			return false
		}
	}
	return true
}

func lacksIdentity(resource *schemas.Unit) bool {
	return resource.Kind == kind.Resource && resource.Tree.Identity == nil && resource.Tree.Gap(tfschema.FactIdentity) == nil
}

// attributesOf returns the attributes of the schema that a fault is in.
func attributesOf(u *schemas.Unit, f offer.Fault) tfschema.Attributes {
	if f.Schema == offer.IdentitySchema && u.Tree.Identity != nil {
		return u.Tree.Identity.Attributes
	}
	return u.Tree.Attributes
}

// conflict returns the refusal for a difference between muxed servers, if all of them are known at its place.
func (t *trial) conflict(u *schemas.Unit, f offer.Fault) []inventory.Refusal {
	r := refusal(u, f)
	hasOwnPlace := u.Tree.Attributes.At(f.Path) != nil
	for i, own := range t.own {
		other := own.config
		if u.IsMeta {
			other = own.meta
		}
		if !t.Servers[i].IsMuxed || other.Replica == nil {
			continue
		}
		if !isKnownAt(other.Tree, f.Path) {
			return nil
		}
		switch a := other.Tree.Attributes.At(f.Path); {
		case a == nil || other == u:
		case hasOwnPlace:
			r.Related = append(r.Related, inventory.Note{Message: "another server declares it here", Position: a.Position})
		default:
			r.Position, hasOwnPlace = a.Position, true
		}
	}
	return []inventory.Refusal{r}
}

// isKnownAt reports whether all that Terraform is told of the attribute at a path is known, or that there is none.
func isKnownAt(s *tfschema.Schema, path string) bool {
	node, attributes := s.Unknown, s.Attributes
	for name := range strings.SplitSeq(path, ".") {
		a := attributes[name]
		if path == "" {
			break
		} else if a == nil {
			return node.Gap(tfschema.FactAttributes) == nil
		}
		node, attributes = a.Unknown, a.Attributes
	}
	return !schemas.HasPlaceholder(node) &&
		cmp.Or(node[tfschema.FactDescription], node[tfschema.FactMarkdown], node[tfschema.FactDeprecated], node[tfschema.FactDeprecationMessage], node[tfschema.FactSensitive]) == nil
}

// refusal gives a fault the place of its attribute, or of the nearest one around it that the provider declares.
func refusal(u *schemas.Unit, f offer.Fault) inventory.Refusal {
	r := inventory.Refusal{
		Part:          inventory.Part{Kind: u.Kind, Name: u.Name, Schema: f.Schema, Path: f.Path},
		IsMuxConflict: f.Cause == offer.MuxConflict, Message: steady(f.Message), Position: u.Tree.Position,
	}
	if f.Schema == offer.ConfigSchema {
		r.Schema = ""
	}
	if f.Cause != offer.Panicked { // That cure is about the provider's own code, of which a replica has none.
		r.Cure = f.Fix
	}
	attributes := attributesOf(u, f)
	for name := range strings.SplitSeq(f.Path, ".") {
		a := attributes[name]
		if a == nil {
			break
		}
		r.Position, attributes = a.Position, a.Attributes
	}
	return r
}

var (
	nameList  = regexp.MustCompile(`\[\]string\{.*\}`)
	panicSite = regexp.MustCompile(` panicked at \S*:\d+:`)
)

// steady returns a message as one line that is the same on every run and machine. SDKv2 lists names in the order of a map.
func steady(message string) string {
	message = nameList.ReplaceAllStringFunc(message, func(list string) string {
		names := strings.Split(list[len("[]string{"):len(list)-1], ", ")
		slices.Sort(names)
		return strings.Join(names, ", ")
	})
	return strings.Join(strings.Fields(panicSite.ReplaceAllString(message, " panics:")), " ")
}
