package campus

// The provider's one setting, which is the same in both SDKs.
const (
	DefaultPath     = "campus.json"
	PathDescription = "The JSON file that holds the campus. Defaults to " + DefaultPath + "."
)

// Address is the source address of every example provider.
const Address = "example.com/tfreg/campus"
