package load

import (
	"iter"
	"sync"
)

// A fileSearch finds the files of one list that may hold a name. It tries each
// file's filter, until that has cost as much as an index of their words would.
// So a search for each of a large package's names takes linear time.
type fileSearch struct {
	mu sync.Mutex
	// bytes is the size of the first measured files, and tries counts the filters tried since the index last grew.
	measured, bytes, tries int
	// byWord has, for the hash of each word, those of the first indexed files that hold it.
	indexed int
	byWord  map[uint32][]*File
}

// A searchKey names a list of files: a package's own, or its importers.
type searchKey struct {
	importPath string
	importers  bool
}

// filesWith returns those of a list's files that may hold a name, in order. The list may grow between calls.
func (p *Program) filesWith(key searchKey, files []*File, name string) []*File {
	stored, ok := p.searches.Load(key)
	if !ok {
		stored, _ = p.searches.LoadOrStore(key, &fileSearch{byWord: map[uint32][]*File{}})
	}
	s := stored.(*fileSearch)
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; s.measured < len(files); s.measured++ {
		s.bytes += len(files[s.measured].Src)
	}
	if s.tries > s.bytes {
		s.index(files)
	}
	var found []*File
	hash := hashOf(name)
	try := func(files []*File) {
		for _, file := range files {
			if file.names.has(hash) {
				found = append(found, file)
			}
		}
	}
	rest := files[min(s.indexed, len(files)):]
	s.tries += len(rest)
	try(s.byWord[hash])
	try(rest)
	return found
}

func (s *fileSearch) index(files []*File) {
	for s.tries = 0; s.indexed < len(files); s.indexed++ {
		file := files[s.indexed]
		for hash := range wordHashes(file.Src) {
			if holders := s.byWord[hash]; len(holders) == 0 || holders[len(holders)-1] != file {
				s.byWord[hash] = append(holders, file)
			}
		}
	}
}

// wordHashes yields the hash of each word of a text.
func wordHashes(text []byte) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i := 0; i < len(text); i++ {
			start, hash := i, uint32(0)
			for ; i < len(text) && isWord(text[i]); i++ {
				hash = addToHash(hash, text[i])
			}
			if i > start && !yield(hash) {
				return
			}
		}
	}
}
