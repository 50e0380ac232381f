package time

// What depends on the clock or on the machine's zone is left out.

type Duration int64

const (
	Nanosecond  Duration = 1
	Microsecond Duration = 1e3
	Millisecond Duration = 1e6
	Second      Duration = 1e9
	Minute               = 60 * Second
	Hour                 = 3600 * Second
)

func (d Duration) Nanoseconds() int64  { return int64(d) }
func (d Duration) Microseconds() int64 { return int64(d / Microsecond) }
func (d Duration) Milliseconds() int64 { return int64(d / Millisecond) }

func (d Duration) Abs() Duration              { panic("native") }
func (d Duration) Hours() float64             { panic("native") }
func (d Duration) Minutes() float64           { panic("native") }
func (d Duration) Round(Duration) Duration    { panic("native") }
func (d Duration) Seconds() float64           { panic("native") }
func (d Duration) String() string             { panic("native") }
func (d Duration) Truncate(Duration) Duration { panic("native") }

type Month int

const (
	January Month = iota + 1
	February
	March
	April
	May
	June
	July
	August
	September
	October
	November
	December
)

func (m Month) String() string { panic("native") }

type Weekday int

const (
	Sunday Weekday = iota
	Monday
	Tuesday
	Wednesday
	Thursday
	Friday
	Saturday
)

func (d Weekday) String() string { panic("native") }

const (
	ANSIC       = "Mon Jan _2 15:04:05 2006"
	DateOnly    = "2006-01-02"
	DateTime    = DateOnly + " " + TimeOnly
	Kitchen     = "3:04PM"
	RFC1123     = "Mon, 02 Jan 2006 15:04:05 MST"
	RFC1123Z    = "Mon, 02 Jan 2006 15:04:05 -0700"
	RFC3339     = "2006-01-02T15:04:05Z07:00"
	RFC3339Nano = "2006-01-02T15:04:05.999999999Z07:00"
	RFC822      = "02 Jan 06 15:04 MST"
	RFC822Z     = "02 Jan 06 15:04 -0700"
	RFC850      = "Monday, 02-Jan-06 15:04:05 MST"
	TimeOnly    = "15:04:05"
	UnixDate    = "Mon Jan _2 15:04:05 MST 2006"
)
