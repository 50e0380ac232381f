package url

import "net/url"

type URL struct {
	Scheme, Opaque        string
	User                  *url.Userinfo
	Host, Path, RawPath   string
	OmitHost, ForceQuery  bool
	RawQuery              string
	Fragment, RawFragment string
}

func (u *URL) EscapedPath() string        { panic("native") }
func (u *URL) Hostname() string           { panic("native") }
func (u *URL) IsAbs() bool                { panic("native") }
func (u *URL) JoinPath(...string) *URL    { panic("native") }
func (u *URL) Port() string               { panic("native") }
func (u *URL) Query() Values              { panic("native") }
func (u *URL) ResolveReference(*URL) *URL { panic("native") }
func (u *URL) String() string             { panic("native") }

type Values map[string][]string

func (v Values) Encode() string        { panic("native") }
func (v Values) Add(key, value string) { v[key] = append(v[key], value) }
func (v Values) Del(key string)        { delete(v, key) }
func (v Values) Set(key, value string) { v[key] = []string{value} }

func (v Values) Get(key string) string {
	if list := v[key]; len(list) > 0 {
		return list[0]
	}
	return ""
}

func (v Values) Has(key string) bool {
	_, found := v[key]
	return found
}
