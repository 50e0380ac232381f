package io

import (
	"bytes"
	"io"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/text"
)

type (
	Reader       interface{ Read([]byte) (int, error) }
	Writer       interface{ Write([]byte) (int, error) }
	Closer       interface{ Close() error }
	StringWriter interface{ WriteString(string) (int, error) }

	ReadCloser interface {
		Reader
		Closer
	}
)

func WriteString(w Writer, s string) (int, error) {
	if sw, ok := w.(StringWriter); ok {
		return sw.WriteString(s)
	}
	return w.Write([]byte(s))
}

func ReadAll(r Reader) ([]byte, error) {
	var all strings.Builder
	if !intrinsic.IsKnown(r) {
		_, err := r.Read(nil)
		return intrinsic.UnknownFrom[[]byte](r), err
	}
	// The readers of strings are drained at once.
	switch r := r.(type) {
	case nopCloser:
		return ReadAll(r.Reader)
	case *text.File:
		return []byte(text.Take(&r.Reader, r.Len())), nil
	case *strings.Reader, *bytes.Reader, *bytes.Buffer:
		_, err := intrinsic.Member[func(Writer) (int64, error)](r, "WriteTo")(&all)
		return []byte(all.String()), err
	}
	for chunk := make([]byte, 512); ; {
		n, err := r.Read(chunk)
		if all.Write(chunk[:n]); err == io.EOF {
			return []byte(all.String()), nil
		} else if err != nil {
			return []byte(all.String()), err
		}
	}
}

// Copy writes once, where the real function may write in parts.
func Copy(w Writer, r Reader) (int64, error) {
	content, readErr := ReadAll(r)
	if len(content) == 0 {
		return 0, readErr
	}
	n, err := w.Write(content)
	if err == nil {
		err = readErr
	}
	return int64(n), err
}

type nopCloser struct{ Reader }

func (nopCloser) Close() error { return nil }

func NopCloser(r Reader) ReadCloser { return nopCloser{r} }

type discard struct{}

func (discard) Write(p []byte) (int, error) { return len(p), nil }

var Discard Writer = discard{}
