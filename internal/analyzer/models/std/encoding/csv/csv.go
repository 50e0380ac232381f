package csv

import (
	"io"

	"github.com/tfreg/tfreg/internal/analyzer/models/regcheck/intrinsic"
)

// A Reader takes all of its input when the first record is asked for.
type Reader struct {
	Comma, Comment               rune
	FieldsPerRecord              int
	LazyQuotes, TrimLeadingSpace bool

	source  io.Reader
	records [][]string
	// end is the error that follows the records.
	end error
}

func parse(text string, comma, comment rune, fields int, lazyQuotes, trim bool) ([][]string, error) {
	panic("native")
}

func NewReader(r io.Reader) *Reader { return &Reader{Comma: ',', source: r} }

func (r *Reader) start() {
	if r.source == nil {
		return
	}
	content, err := io.ReadAll(r.source)
	r.source = nil
	r.records, r.end = parse(string(content), r.Comma, r.Comment, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace)
	if err != nil {
		intrinsic.Escape(r, "CSV that cannot be read")
	} else if r.FieldsPerRecord == 0 && len(r.records) > 0 {
		r.FieldsPerRecord = len(r.records[0])
	}
}

func (r *Reader) Read() (record []string, err error) {
	if r.start(); len(r.records) > 0 {
		record, r.records = r.records[0], r.records[1:]
		return record, nil
	}
	if err = r.end; err != io.EOF {
		// A part of the record may come with the error, and reading may go on.
		intrinsic.Escape(r, "CSV that has a fault")
		record = intrinsic.Unknown[[]string]("CSV that has a fault")
	}
	return record, err
}

func (r *Reader) ReadAll() (records [][]string, err error) {
	if r.start(); r.end != io.EOF {
		return nil, r.end
	}
	records, r.records = append(records, r.records...), nil
	return records, nil
}
