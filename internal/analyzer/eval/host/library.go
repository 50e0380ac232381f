package host

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Library has the functions and the variables that never change, by import path and name.
// A method, or a name that is not exported, implements a native function of the package's model.
var Library = map[string]map[string]any{
	"bytes": {
		"Clone": bytes.Clone, "Compare": bytes.Compare, "Contains": bytes.Contains, "ContainsAny": bytes.ContainsAny,
		"Count": bytes.Count, "Cut": bytes.Cut, "Equal": bytes.Equal, "EqualFold": bytes.EqualFold, "Fields": bytes.Fields,
		"HasPrefix": bytes.HasPrefix, "HasSuffix": bytes.HasSuffix, "Index": bytes.Index, "IndexByte": bytes.IndexByte,
		"Join": bytes.Join, "Replace": bytes.Replace, "ReplaceAll": bytes.ReplaceAll, "Split": bytes.Split, "SplitN": bytes.SplitN,
		"ToLower": bytes.ToLower, "ToUpper": bytes.ToUpper, "Trim": bytes.Trim, "TrimLeft": bytes.TrimLeft,
		"TrimPrefix": bytes.TrimPrefix, "TrimRight": bytes.TrimRight, "TrimSpace": bytes.TrimSpace, "TrimSuffix": bytes.TrimSuffix,
	},
	"embed": {"pathError": pathError, "misuse": func(name, text string) error { return pathError("read", name, errors.New(text)) }},
	"encoding/base64": {
		"RawStdEncoding": base64.RawStdEncoding, "RawURLEncoding": base64.RawURLEncoding,
		"StdEncoding": base64.StdEncoding, "URLEncoding": base64.URLEncoding,
	},
	"encoding/csv":  {"parse": parseCSV},
	"encoding/hex":  {"DecodeString": hex.DecodeString, "EncodeToString": hex.EncodeToString},
	"encoding/json": {"Valid": json.Valid, "compact": compactJSON, "cutValue": cutJSONValue, "indent": indentJSON},
	"errors":        {"ErrUnsupported": errors.ErrUnsupported},
	"io":            {"EOF": io.EOF, "ErrUnexpectedEOF": io.ErrUnexpectedEOF},
	"io/fs": {
		"ErrClosed": fs.ErrClosed, "ErrExist": fs.ErrExist, "ErrInvalid": fs.ErrInvalid, "ErrNotExist": fs.ErrNotExist,
		"ErrPermission": fs.ErrPermission, "SkipAll": fs.SkipAll, "SkipDir": fs.SkipDir, "ValidPath": fs.ValidPath,
		"FileMode.String": fs.FileMode.String, "pathError": pathError, "withPath": withPath,
	},
	"math": {
		"Abs": math.Abs, "Ceil": math.Ceil, "Floor": math.Floor, "IsInf": math.IsInf, "IsNaN": math.IsNaN, "Max": math.Max, "Min": math.Min,
		"Mod": math.Mod, "Pow": math.Pow, "Pow10": math.Pow10, "Round": math.Round, "Sqrt": math.Sqrt, "Trunc": math.Trunc,
	},
	"math/big": {"floatOf": floatOf, "floatOfInt": floatOfInt, "intOf": intOf, "parseFloat": parseFloat, "parseInt": parseInt},
	"net/url": {
		"JoinPath": url.JoinPath, "Parse": url.Parse, "ParseQuery": url.ParseQuery, "ParseRequestURI": url.ParseRequestURI,
		"PathEscape": url.PathEscape, "PathUnescape": url.PathUnescape, "QueryEscape": url.QueryEscape, "QueryUnescape": url.QueryUnescape,
		"User": url.User, "UserPassword": url.UserPassword,
		"URL.EscapedPath": (*url.URL).EscapedPath, "URL.Hostname": (*url.URL).Hostname, "URL.IsAbs": (*url.URL).IsAbs,
		"URL.JoinPath": (*url.URL).JoinPath, "URL.Port": (*url.URL).Port, "URL.Query": (*url.URL).Query,
		"URL.ResolveReference": (*url.URL).ResolveReference, "URL.String": (*url.URL).String, "Values.Encode": url.Values.Encode,
	},
	"os": {
		"ErrExist": os.ErrExist, "ErrNotExist": os.ErrNotExist, "ErrPermission": os.ErrPermission,
		"IsExist": os.IsExist, "isNotExist": os.IsNotExist, "IsPermission": os.IsPermission, "Expand": os.Expand,
		"noSuchFile": func(op, name string) error { return pathError(op, name, syscall.ENOENT) },
	},
	"path": {
		"Base": path.Base, "Clean": path.Clean, "Dir": path.Dir, "ErrBadPattern": path.ErrBadPattern, "Ext": path.Ext,
		"IsAbs": path.IsAbs, "Join": path.Join, "Match": path.Match, "Split": path.Split,
	},
	"path/filepath": {
		"Base": filepath.Base, "Clean": filepath.Clean, "Dir": filepath.Dir, "Ext": filepath.Ext, "FromSlash": filepath.FromSlash,
		"IsAbs": filepath.IsAbs, "Join": filepath.Join, "Match": filepath.Match, "Rel": filepath.Rel, "SkipDir": filepath.SkipDir,
		"Split": filepath.Split, "SplitList": filepath.SplitList, "ToSlash": filepath.ToSlash,
	},
	"reflect": {"Kind.String": reflect.Kind.String, "StructTag.Get": reflect.StructTag.Get, "StructTag.Lookup": reflect.StructTag.Lookup},
	"regexp": {
		"Compile": regexp.Compile, "Match": regexp.Match, "MatchString": regexp.MatchString,
		"MustCompile": mustCompile, "QuoteMeta": regexp.QuoteMeta,
	},
	"strconv": {
		"Atoi": strconv.Atoi, "ErrRange": strconv.ErrRange, "ErrSyntax": strconv.ErrSyntax, "FormatBool": strconv.FormatBool,
		"FormatFloat": formatFloat, "FormatInt": strconv.FormatInt, "FormatUint": strconv.FormatUint, "Itoa": strconv.Itoa,
		"ParseBool": strconv.ParseBool, "ParseFloat": strconv.ParseFloat, "ParseInt": strconv.ParseInt, "ParseUint": strconv.ParseUint,
		"Quote": strconv.Quote, "QuoteRune": strconv.QuoteRune, "Unquote": strconv.Unquote,
	},
	"strings": {
		"Clone": strings.Clone, "Compare": strings.Compare, "Contains": strings.Contains, "ContainsAny": strings.ContainsAny,
		"ContainsFunc": strings.ContainsFunc, "ContainsRune": strings.ContainsRune, "Count": strings.Count,
		"Cut": strings.Cut, "CutPrefix": strings.CutPrefix, "CutSuffix": strings.CutSuffix, "EqualFold": strings.EqualFold,
		"Fields": strings.Fields, "FieldsFunc": strings.FieldsFunc, "HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix,
		"Index": strings.Index, "IndexAny": strings.IndexAny, "IndexByte": strings.IndexByte, "IndexFunc": strings.IndexFunc,
		"IndexRune": strings.IndexRune, "Join": strings.Join, "LastIndex": strings.LastIndex, "LastIndexAny": strings.LastIndexAny,
		"LastIndexByte": strings.LastIndexByte, "LastIndexFunc": strings.LastIndexFunc, "Map": strings.Map,
		"NewReplacer": strings.NewReplacer, "Replace": strings.Replace, "ReplaceAll": strings.ReplaceAll,
		"Split": strings.Split, "SplitAfter": strings.SplitAfter, "SplitAfterN": strings.SplitAfterN, "SplitN": strings.SplitN,
		"ToLower": strings.ToLower, "ToTitle": strings.ToTitle, "ToUpper": strings.ToUpper, "ToValidUTF8": strings.ToValidUTF8,
		"Trim": strings.Trim, "TrimFunc": strings.TrimFunc, "TrimLeft": strings.TrimLeft, "TrimLeftFunc": strings.TrimLeftFunc,
		"TrimPrefix": strings.TrimPrefix, "TrimRight": strings.TrimRight, "TrimRightFunc": strings.TrimRightFunc,
		"TrimSpace": strings.TrimSpace, "TrimSuffix": strings.TrimSuffix,
		"Title": strings.Title, //nolint:staticcheck // Providers call it.
	},
	"syscall": {"ENOENT": syscall.ENOENT},
	"time": {
		"Date": time.Date, "Parse": parseTime, "ParseDuration": time.ParseDuration, "UTC": time.UTC, "Unix": unix,
		"Duration.Abs": time.Duration.Abs, "Duration.Hours": time.Duration.Hours, "Duration.Minutes": time.Duration.Minutes,
		"Duration.Round": time.Duration.Round, "Duration.Seconds": time.Duration.Seconds, "Duration.String": time.Duration.String,
		"Duration.Truncate": time.Duration.Truncate, "Month.String": time.Month.String, "Weekday.String": time.Weekday.String,
	},
	"unicode": {
		"IsControl": unicode.IsControl, "IsDigit": unicode.IsDigit, "IsLetter": unicode.IsLetter, "IsLower": unicode.IsLower,
		"IsNumber": unicode.IsNumber, "IsPrint": unicode.IsPrint, "IsPunct": unicode.IsPunct, "IsSpace": unicode.IsSpace,
		"IsSymbol": unicode.IsSymbol, "IsUpper": unicode.IsUpper, "ToLower": unicode.ToLower, "ToTitle": unicode.ToTitle, "ToUpper": unicode.ToUpper,
	},
	"unicode/utf8": {
		"DecodeLastRuneInString": utf8.DecodeLastRuneInString, "DecodeRuneInString": utf8.DecodeRuneInString,
		"RuneCountInString": utf8.RuneCountInString, "RuneLen": utf8.RuneLen, "Valid": utf8.Valid, "ValidString": utf8.ValidString,
	},
	"golang.org/x/text/cases": {
		"Lower": caser(cases.Lower), "Title": caser(cases.Title), "Upper": caser(cases.Upper),
		"NoLower": lazy(func() cases.Option { return cases.NoLower }),
	},
	"golang.org/x/text/language": {
		"AmericanEnglish": language.AmericanEnglish, "BritishEnglish": language.BritishEnglish, "English": language.English, "Und": language.Und,
	},
}
