package campus

// The records double as the examples' Terraform models, hence the tfsdk tags.

// A Room is a place to teach in.
type Room struct {
	Name  string `json:"name" tfsdk:"name"`
	Seats int64  `json:"seats" tfsdk:"seats"`
}

// A Gate is a way in.
type Gate struct {
	Name string `json:"name" tfsdk:"name"`
	// Hours gets the campus's usual hours if it is nil. If it is empty, the gate
	// never opens.
	Hours []Hours `json:"hours" tfsdk:"hours"`
}

// Hours is a part of the day during which a gate is open.
type Hours struct {
	Opens  string `json:"opens" tfsdk:"opens"`
	Closes string `json:"closes" tfsdk:"closes"`
}

// A Locker is lent to one holder.
type Locker struct {
	Name   string `json:"name" tfsdk:"name"`
	Holder string `json:"holder" tfsdk:"holder"`
}

// A Pass lets a visitor through the gates until it is revoked.
type Pass struct {
	Code    string `json:"code"`
	Visitor string `json:"visitor"`
	Revoked bool   `json:"revoked"`
}

// A Notice is the text on a notice board.
type Notice struct {
	Name string `json:"name" tfsdk:"name"` // of the board
	Text string `json:"text" tfsdk:"text"`
}

// A Document is a file in the archive.
type Document struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// A Loan reserves a document for whoever has the ticket.
type Loan struct {
	Document string `json:"document"`
	Ticket   string `json:"ticket"`
}

// A Record is anything that a [Table] holds.
type Record interface {
	// Key tells the record from the others of its table.
	Key() string
	table() string
}

// Key implements [Record].
func (r Room) Key() string { return r.Name }

// Key implements [Record].
func (g Gate) Key() string { return g.Name }

// Key implements [Record].
func (l Locker) Key() string { return l.Name }

// Key implements [Record].
func (p Pass) Key() string { return p.Code }

// Key implements [Record].
func (n Notice) Key() string { return n.Name }

// Key implements [Record].
func (d Document) Key() string { return d.Name }

// Key implements [Record].
func (l Loan) Key() string { return l.Document }

func (Room) table() string     { return "room" }
func (Gate) table() string     { return "gate" }
func (Locker) table() string   { return "locker" }
func (Pass) table() string     { return "pass" }
func (Notice) table() string   { return "notice" }
func (Document) table() string { return "document" }
func (Loan) table() string     { return "loan" }

func (g *Gate) setDefaults() {
	if g.Hours == nil {
		g.Hours = []Hours{{Opens: "07:00", Closes: "22:00"}}
	}
}
