package calls

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"encoding/hex"
	"io"
	"io/ioutil"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func stringsCalls() {
	s, w, r := text(), word(), pick('a', 'É', '7', ' ', '\n', '_', '$')
	isMark := func(c rune) bool { return c == '_' || c == r }
	show(strings.Clone(s), strings.Compare(s, w), strings.Contains(s, w), strings.ContainsAny(s, w), strings.ContainsRune(s, r), strings.Count(s, w))
	show(strings.Cut(s, w))
	show(strings.CutPrefix(s, w))
	show(strings.CutSuffix(s, w))
	show(strings.EqualFold(s, w), strings.HasPrefix(s, w), strings.HasSuffix(s, w), strings.Index(s, w), strings.IndexAny(s, w))
	show(strings.IndexByte(s, 'a'), strings.IndexRune(s, r), strings.LastIndex(s, w), strings.LastIndexAny(s, w), strings.LastIndexByte(s, 'a'))
	show(typed(strings.Fields(s)), typed(strings.Split(s, w)), typed(strings.SplitN(s, w, below(3))), strings.SplitAfter(s, w), strings.SplitAfterN(s, w, 2))
	show(strings.Join([]string{s, w}, ","), strings.Join(nil, w), strings.Replace(s, w, "-", 1), strings.ReplaceAll(s, w, "-"), strings.Repeat(w, below(6)))
	show(strings.ToLower(s), strings.ToUpper(s), strings.ToTitle(s), strings.Title(s), strings.ToValidUTF8(s+"\xff", w))
	show(strings.Trim(s, w), strings.TrimLeft(s, w), strings.TrimRight(s, w), strings.TrimPrefix(s, w), strings.TrimSuffix(s, w), strings.TrimSpace(s))
	show(strings.ContainsFunc(s, unicode.IsLetter), strings.FieldsFunc(s, isMark), strings.IndexFunc(s, isMark), strings.LastIndexFunc(s, isMark))
	show(strings.TrimFunc(s, isMark), strings.TrimLeftFunc(s, isMark), strings.TrimRightFunc(s, isMark), strings.Map(func(c rune) rune { return c - 'a' }, s))
	show(typed(slices.Collect(strings.SplitSeq(s, w))), slices.Collect(strings.FieldsSeq(s)), typed(slices.Collect(strings.Lines(s))))
	show(strings.NewReplacer("a", w, "b", "").Replace(s))
	showPanic(func() { strings.Repeat(w, below(3)-1) })
	showPanic(func() { strings.Map(func(rune) rune { panic("stop") }, s) })
	show(unicode.IsControl(r), unicode.IsDigit(r), unicode.IsLower(r), unicode.IsNumber(r), unicode.IsPrint(r), unicode.IsPunct(r))
	show(unicode.IsSpace(r), unicode.IsSymbol(r), unicode.IsUpper(r), unicode.ToLower(r), unicode.ToTitle(r), typed(unicode.ToUpper(r)))
	show(utf8.DecodeRuneInString(s))
	show(utf8.DecodeLastRuneInString(s))
	show(utf8.RuneCountInString(s), utf8.RuneLen(r), utf8.Valid([]byte(s)), utf8.ValidString(s+"\xff"))
	tag := pick(language.English, language.AmericanEnglish, language.BritishEnglish, language.Und)
	show(cases.Title(tag).String(s), cases.Title(tag, cases.NoLower).String("aB "+s), cases.Upper(tag).String(s), cases.Lower(tag).String(s), tag)

	var b strings.Builder
	b.Grow(4)
	show(b.WriteString(s))
	show(b.WriteRune(r))
	show(b.Write([]byte(w)))
	show(b.WriteByte(0xe9), b.Len(), b.String())
	b.Reset()
	show(b.Len(), b.String())

	expr := pick(`a+`, `(?P<first>\w)_(\w)`, `^`, `[`, `\pL`)
	show(regexp.MatchString(expr, s))
	show(regexp.Match(expr, []byte(s)))
	if re, err := regexp.Compile(expr); err != nil {
		show(re == nil, err)
	} else {
		show(re, regexp.MustCompile(expr).String(), regexp.QuoteMeta(expr), re.MatchString(s), typed(re.FindStringSubmatch(s)), typed(re.FindAllStringIndex(s, -1)))
		show(re.ReplaceAllString(s, "${1}-"), re.ReplaceAllStringFunc(s, strings.ToUpper), re.Split(s, -1), re.SubexpNames(), re.Find([]byte(s)))
	}
}

func bytesCalls() {
	b, w := []byte(text()), []byte(word())
	show(typed(bytes.Clone(b)), typed(bytes.Clone(nil)), bytes.Compare(b, w), bytes.Contains(b, w), bytes.ContainsAny(b, "ab"), bytes.Count(b, w))
	show(bytes.Cut(b, w))
	show(bytes.Equal(b, w), bytes.EqualFold(b, w), bytes.Fields(b), bytes.HasPrefix(b, w), bytes.HasSuffix(b, w), bytes.Index(b, w), bytes.IndexByte(b, 'a'))
	show(bytes.Join([][]byte{b, nil, w}, w), bytes.Replace(b, w, nil, 1), bytes.ReplaceAll(b, w, []byte{'-'}), bytes.Split(b, w), bytes.SplitN(b, w, 2))
	show(bytes.ToLower(b), bytes.ToUpper(b), bytes.Trim(b, "a"), bytes.TrimLeft(b, "a"), bytes.TrimRight(b, "a"), bytes.TrimPrefix(b, w), bytes.TrimSuffix(b, w))
	// A part shares its array with the whole, whether or not that has been indexed before.
	for _, whole := range [][]byte{[]byte(" a" + text()), {' ', 'a', 'b'}} {
		part, tail := bytes.TrimSpace(whole), whole[1:]
		show(string(tail), tail[0], len(part))
		part[0] = 'X'
		show(string(whole), string(tail), [1]byte(tail))
		clear(tail[:1])
		*(&whole[0]) = 'Y'
		show(whole, append(tail[:1:1], "more"...), copy(whole, "ZZ"), whole)
	}
	encoding := pick(base64.StdEncoding, base64.URLEncoding, base64.RawStdEncoding, base64.RawURLEncoding)
	show(encoding.DecodeString(encoding.EncodeToString(b) + pick("", "!")))
	show(hex.DecodeString(hex.EncodeToString(b) + pick("", "0")))

	buffer, room := pick(bytes.NewBuffer(w), bytes.NewBufferString(text()), new(bytes.Buffer)), make([]byte, below(4))
	buffer.Grow(1)
	show(buffer.WriteString(text()))
	show(buffer.Write(w))
	show(buffer.WriteRune('é'))
	show(buffer.WriteByte(','), buffer.Len(), buffer.Bytes(), buffer)
	show(buffer.Read(room))
	show(buffer.ReadString(','))
	show(buffer.ReadFrom(strings.NewReader(text())))
	buffer.Truncate(buffer.Len() / 2)
	var out strings.Builder
	show(buffer.WriteTo(&out))
	buffer.Reset()
	show(room, out.String(), buffer.String(), (*bytes.Buffer)(nil).String())
}

// A dribble is a reader of the program's own.
type dribble struct{ left int }

func (d *dribble) Read(p []byte) (int, error) {
	if d.left--; d.left < 0 {
		return 0, io.EOF
	}
	return copy(p, "ab\n"), nil
}

func reader(s string) io.Reader {
	return pick[io.Reader](strings.NewReader(s), bytes.NewReader([]byte(s)), bytes.NewBufferString(s), io.NopCloser(strings.NewReader(s)), &dribble{2})
}

func readerCalls() {
	var out bytes.Buffer
	s, b, room := strings.NewReader(text()), bytes.NewReader([]byte(text())), make([]byte, below(3))
	show(s.Read(room))
	show(b.Read(room))
	show(room, s.Len(), b.Len())
	show(s.WriteTo(&out))
	show(b.WriteTo(&out))
	show(io.ReadAll(reader(text())))
	show(ioutil.ReadAll(reader(text())))
	show(io.Copy(&out, reader(text())))
	show(io.WriteString(pick(io.Writer(&out), io.Discard), text()))
	show(out.String(), io.NopCloser(s).Close(), io.ErrUnexpectedEOF)
	lines := bufio.NewScanner(reader(text() + pick("", "\n", "\r\n", "\n\n") + text()))
	for lines.Scan() {
		show(lines.Text(), lines.Bytes())
	}
	show(lines.Err(), lines.Text())
	table := csv.NewReader(strings.NewReader("a,b\n# note\n" + pick("c, \"d,e\"\n", "c\n", "c,d")))
	table.Comment, table.TrimLeadingSpace = '#', below(2) == 0
	show(table.Read())
	show(table.ReadAll())
}
