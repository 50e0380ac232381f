package host

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io/fs"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// mustCompile puts the work off until the expression is used, which most never are.
func mustCompile(expr string) *Lazy {
	l := lazy(sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) }))
	l.pattern = &expr
	return l
}

// Pattern returns the text of a regular expression, without compiling it.
func Pattern(v any) (string, bool) {
	switch v := v.(type) {
	case *regexp.Regexp:
		return v.String(), true
	case *Lazy:
		if v.pattern != nil {
			return *v.pattern, true
		}
	}
	return "", false
}

// caser makes a new Caser for each use, because one has state.
func caser(f func(language.Tag, ...cases.Option) cases.Caser) any {
	return func(tag language.Tag, options ...cases.Option) *Lazy {
		return lazy(func() cases.Caser { return f(tag, options...) })
	}
}

func pathError(op, name string, err error) error { return &fs.PathError{Op: op, Path: name, Err: err} }

// withPath returns an error like err that is about another file.
func withPath(err error, name string) error {
	var old *fs.PathError
	if !errors.As(err, &old) {
		panic(Refusal("an error of the program's own file system"))
	}
	return pathError(old.Op, name, old.Err)
}

// parseTime refuses the abbreviation of a zone, whose meaning depends on the machine's own.
func parseTime(layout, value string) (time.Time, error) {
	if strings.Contains(layout, "MST") {
		panic(Refusal("the name of a time zone"))
	}
	return time.ParseInLocation(layout, value, time.UTC)
}

// An Instant is a time in the machine's own zone, which is not known. It has the methods that do not depend on that.
type Instant struct{ t time.Time }

func unix(seconds, nanoseconds int64) Instant { return Instant{time.Unix(seconds, nanoseconds)} }

// UTC is the method of time.Time.
func (i Instant) UTC() time.Time { return i.t.UTC() }

// Unix is the method of time.Time.
func (i Instant) Unix() int64 { return i.t.Unix() }

// maxDigits bounds the numbers that are worked with, and so the time that takes.
const maxDigits = 10_000

const tooManyDigits Refusal = "a number that is too large"

func formatFloat(f float64, format byte, precision, bits int) string {
	if precision > maxDigits {
		panic(tooManyDigits)
	}
	return strconv.FormatFloat(f, format, precision, bits)
}

// A Float holds a number of the model of math/big, which calls no method that changes it.
type Float struct{ *big.Float }

// An Int is to big.Int what Float is to big.Float.
type Int struct{ *big.Int }

// Text is that of big.Float, for a bounded number of digits.
func (f *Float) Text(format byte, digits int) string {
	if digits > maxDigits {
		panic(tooManyDigits)
	}
	return f.Float.Text(format, digits)
}

// Compare is Cmp for two held numbers.
func (f *Float) Compare(g *Float) int { return f.Cmp(g.Float) }

// Compare is Cmp for two held numbers.
func (n *Int) Compare(m *Int) int { return n.Cmp(m.Int) }

func newFloat(precision uint, mode byte) *big.Float {
	if precision > maxDigits {
		panic(tooManyDigits)
	}
	return new(big.Float).SetPrec(precision).SetMode(big.RoundingMode(mode))
}

func floatOf(f float64, precision uint, mode byte) *Float {
	return &Float{newFloat(precision, mode).SetFloat64(f)}
}

func floatOfInt(n int64, precision uint, mode byte) *Float {
	return &Float{newFloat(precision, mode).SetInt64(n)}
}

func parseFloat(text string, base int, precision uint, mode byte) (*Float, int, error) {
	if len(text) > maxDigits {
		panic(tooManyDigits)
	}
	f, base, err := newFloat(precision, mode).Parse(text, base)
	if err != nil {
		return nil, base, err
	} else if exponent := f.MantExp(nil); max(exponent, -exponent) > maxDigits {
		panic(tooManyDigits)
	}
	return &Float{f}, base, nil
}

func intOf(n int64) *Int { return &Int{big.NewInt(n)} }

func parseInt(text string, base int) (*Int, bool) {
	if len(text) > maxDigits {
		panic(tooManyDigits)
	}
	n, ok := new(big.Int).SetString(text, base)
	return &Int{n}, ok
}

func compactJSON(text string) (string, error) {
	var out bytes.Buffer
	err := json.Compact(&out, []byte(text))
	return out.String(), err
}

// maxIndentation bounds what indenting may add to a text.
const maxIndentation = 256 << 20

func indentJSON(text, prefix, indent string) (string, error) {
	depth, added := 0, 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		case ',':
		default:
			continue
		}
		if added += len(prefix) + depth*len(indent); added > maxIndentation {
			panic(Refusal("JSON that is too large to indent"))
		}
	}
	var out bytes.Buffer
	err := json.Indent(&out, []byte(text), prefix, indent)
	return out.String(), err
}

// cutJSONValue returns the first value of a stream, and the offset of what follows it.
func cutJSONValue(text string) (value string, end int, err error) {
	var raw json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text))
	err = decoder.Decode(&raw)
	return string(raw), int(decoder.InputOffset()), err
}

// parseCSV returns the records before the first fault, and that fault or io.EOF.
func parseCSV(text string, comma, comment rune, fields int, lazyQuotes, trim bool) (records [][]string, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.Comment, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = comma, comment, fields, lazyQuotes, trim
	for {
		record, err := r.Read()
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
}
