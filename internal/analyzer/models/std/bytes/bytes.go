package bytes

import "strings"

type builder = strings.Builder

type Buffer struct{ builder }

func (b *Buffer) Bytes() []byte { return []byte(b.String()) }
