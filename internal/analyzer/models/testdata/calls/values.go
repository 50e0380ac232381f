package calls

import (
	"math"
	"math/big"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"time"
)

func numberCalls() {
	s := pick("12", "-7", "0x1f", "1e3", "", "t", "300", "2.5", "99999999999999999999", `"q"`)
	n, f := below(2000)-1000, float64(below(2000)+10)/8
	show(strconv.Atoi(s))
	show(strconv.ParseBool(s))
	show(strconv.ParseFloat(s, 32))
	show(strconv.ParseInt(s, 0, 8))
	show(strconv.ParseUint(s, 10, 64))
	show(strconv.Unquote(s))
	show(strconv.Itoa(n), strconv.FormatBool(n > 0), strconv.FormatInt(int64(n), 36), strconv.FormatUint(uint64(n), 16))
	show(strconv.FormatFloat(f, 'f', below(4)-1, 64), strconv.Quote(text()), strconv.QuoteRune('é'), strconv.ErrRange, strconv.ErrSyntax)
	show(math.Abs(-f), math.Ceil(f), math.Floor(-f), math.Round(f), math.Trunc(f), math.Max(f, 9), math.Min(f, 9), math.Mod(f, 7))
	show(math.Pow(2, f/8), math.Pow10(below(9)), math.Sqrt(f), math.IsInf(f, 0), math.IsNaN(f), math.MaxInt32, math.MaxFloat32)

	x, y := big.NewFloat(f), new(big.Float).SetInt64(int64(n))
	show(x.String(), x.Text('f', 2), x.Cmp(y), x.IsInt(), y.Sign(), new(big.Float).String(), y.SetFloat64(0.1) == y, y.Text('g', -1), big.Exact.String(), big.RoundingMode(below(6)).String())
	show(x.Float64())
	show(x.Int64())
	show(x.MarshalText())
	if z, ok := new(big.Float).SetString(s); ok {
		show(z.Text('g', -1))
	}
	if z, base, err := big.ParseFloat(s, 10, 512, big.ToNearestEven); err == nil {
		show(z.Text('g', -1), base)
	}
	i := big.NewInt(int64(n))
	show(i.String(), i.Text(16), i.Sign(), i.Cmp(new(big.Int)), i.SetInt64(4).Int64())
	if j, ok := new(big.Int).SetString(s, 0); ok {
		show(j.IsInt64())
		show(j.MarshalJSON())
		show(j.MarshalText())
	}
}

func pathCalls() {
	p := pick("", "/", "a/") + pick("b.go", "..", "c/d/", "*") + pick("", "/../e.txt")
	show(path.Base(p), path.Clean(p), path.Dir(p), path.Ext(p), path.IsAbs(p), path.Join("x", p), path.ErrBadPattern)
	show(path.Split(p))
	show(path.Match(pick("*", "a/*", "["), p))
	show(filepath.Base(p), filepath.Clean(p), filepath.Dir(p), filepath.Ext(p), filepath.IsAbs(p), filepath.Join("x", p), filepath.SkipDir)
	show(filepath.FromSlash(p), filepath.ToSlash(p), filepath.SplitList(p+":x"))
	show(filepath.Split(p))
	show(filepath.Match("*.go", p))
	show(filepath.Rel("a", p))

	s := text()
	show(url.PathEscape(s), url.QueryEscape(s), url.User("u"), url.UserPassword("u", s))
	show(url.PathUnescape(s + pick("%20", "%")))
	show(url.QueryUnescape(s + "+"))
	show(url.JoinPath("https://example.com", p))
	show(errorOf(url.ParseRequestURI(p)))
	show(url.ParseQuery("a=1&a=2&b" + pick("", ";")))
	u, err := url.Parse(pick("https://u:p@example.com:8443/a%2Fb?q=1#top", "mailto:x", "/only/path", "::"))
	if show(u == nil, err); err != nil {
		return
	}
	query := u.Query()
	query.Add("q", s)
	query.Set("new", "v")
	query.Del("none")
	u.RawQuery = query.Encode()
	show(u.String(), u.Scheme, u.User == nil || u.User.Username() == "u", u.Hostname(), u.Port(), u.EscapedPath(), u.IsAbs(), query.Get("q"), query.Has("z"))
	show(u.JoinPath(p), u.ResolveReference(&url.URL{Path: p}))
}

func timeCalls() {
	d := time.Duration(below(9000)-1000) * pick(time.Nanosecond, time.Millisecond, time.Second, time.Minute)
	show(d, d.String(), typed(d), d.Abs(), d.Hours(), d.Minutes(), d.Seconds(), d.Milliseconds(), d.Microseconds(), d.Nanoseconds())
	show(d.Round(time.Minute), d.Truncate(time.Second), 20*time.Minute/3, d > time.Hour)
	show(time.ParseDuration(pick("", "1h30m", "5", "-2.5s", "soon")))
	t := time.Date(2020+below(9), time.Month(1+below(12)), 1+below(28), 3, 4, 5, 0, time.UTC)
	show(t, t.Add(d).Format(time.RFC3339), t.Month().String(), t.Weekday().String(), t.Year(), t.Sub(t.AddDate(0, 0, -1)))
	show(time.Unix(int64(below(1e9)), 0).UTC(), time.Unix(1, 2e9).Unix())
	show(time.Parse(pick(time.RFC3339, time.DateOnly), pick("2024-02-29", "2024-02-29T10:00:00+02:00")))
}
