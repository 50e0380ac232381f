package offer

import "context"

// A Reader reads one server into the given Server.
type Reader func(context.Context, *Server)

// Opaque is what the public type of a server to check embeds. It exports nothing,
// and yet [NewPublic] can make one from another package.
type Opaque struct{ read Reader }

func (o *Opaque) inner() *Opaque { return o }

// public is a pointer to a struct S that embeds [Opaque].
type public[S any] interface {
	*S
	inner() *Opaque
}

// NewPublic returns a public server that read reads.
func NewPublic[S any, P public[S]](read Reader) (server S) {
	P(&server).inner().read = read
	return server
}

// ReadPublic reads a public server into s.
func ReadPublic[S any, P public[S]](ctx context.Context, server S, s *Server) {
	if read := P(&server).inner().read; read != nil {
		read(ctx, s)
	} else {
		s.ReportNil()
	}
}
