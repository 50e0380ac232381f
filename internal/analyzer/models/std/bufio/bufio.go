package bufio

import (
	"io"
	"strings"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// A Scanner reads lines. It takes all of its input when the first is asked for.
type Scanner struct {
	source io.Reader
	lines  []string
	line   string
	err    error
}

const MaxScanTokenSize = 64 * 1024

func NewScanner(r io.Reader) *Scanner { return &Scanner{source: r} }

func (s *Scanner) Scan() bool {
	if s.source != nil {
		content, err := io.ReadAll(s.source)
		s.source, s.err = nil, err
		if len(content) > 0 {
			s.lines = strings.Split(strings.TrimSuffix(string(content), "\n"), "\n")
		}
	}
	if len(s.lines) == 0 {
		s.line = ""
		return false
	} else if len(s.lines[0]) >= MaxScanTokenSize-1 {
		intrinsic.Escape(s, "a line that may be too long for its scanner")
		return intrinsic.UnknownFrom[bool](s.line)
	}
	s.line, s.lines = strings.TrimSuffix(s.lines[0], "\r"), s.lines[1:]
	return true
}

func (s *Scanner) Text() string  { return s.line }
func (s *Scanner) Bytes() []byte { return []byte(s.line) }
func (s *Scanner) Err() error    { return s.err }
