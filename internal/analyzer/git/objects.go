package git

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An object is a commit, a tag, a tree or a blob.
type object struct {
	id, kind string
	data     []byte
}

var errNoObject = errors.New("the repository lacks it; a partial clone has to fetch it first")

// An objectReader reads objects through "git cat-file --batch", with a process for each concurrent caller.
type objectReader struct {
	start func() *exec.Cmd

	mu   sync.Mutex
	idle []*catFile
}

// read returns the object that a line of input names.
func (o *objectReader) read(request string) (object, error) {
	process, err := o.take()
	if err != nil {
		return object{}, err
	}
	obj, err := process.read(request)
	if err != nil && !errors.Is(err, errNoObject) {
		process.stop()
		return object{}, fmt.Errorf("git cat-file: %s (%w)", bytes.TrimSpace(process.stderr.Bytes()), err)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.idle = append(o.idle, process)
	return obj, err
}

func (o *objectReader) take() (*catFile, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if last := len(o.idle) - 1; last >= 0 {
		process := o.idle[last]
		o.idle = o.idle[:last]
		return process, nil
	}
	process := &catFile{cmd: o.start()}
	process.cmd.Stderr = &process.stderr
	stdin, inErr := process.cmd.StdinPipe()
	stdout, outErr := process.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	process.stdin, process.stdout = stdin, bufio.NewReader(stdout)
	return process, process.cmd.Start()
}

func (o *objectReader) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, process := range o.idle {
		process.stop()
	}
	o.idle = nil
}

// A catFile is one running "git cat-file --batch".
type catFile struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr bytes.Buffer
}

// endMark is a name that no object has. With --filters, git states the size that a file had
// before filtering. So each request is followed by this one, whose answer marks the end.
var endMark = "end-" + rand.Text()

func (c *catFile) read(request string) (object, error) {
	if _, err := io.WriteString(c.stdin, request+"\n"+endMark+"\n"); err != nil {
		return object{}, err
	}
	header, err := c.stdout.ReadString('\n')
	if err != nil {
		return object{}, err
	}
	// It is "ID KIND SIZE", or the request and a word such as "missing".
	words := strings.Fields(header)
	size, sizeErr := strconv.Atoi(words[len(words)-1])
	end := []byte(endMark + " missing\n")
	data := make([]byte, 0, size+1+len(end))
	for !bytes.HasSuffix(data, end) {
		data = slices.Grow(data, 1)
		n, err := c.stdout.Read(data[len(data):cap(data)])
		if err != nil {
			return object{}, err
		}
		data = data[:len(data)+n]
	}
	if sizeErr != nil {
		return object{}, errNoObject
	}
	return object{words[0], words[1], slices.Clip(data[:len(data)-len(end)-1])}, nil
}

// stop ends the process. How it ends is of no interest: it has answered, or has failed to.
func (c *catFile) stop() {
	_ = c.stdin.Close()
	_ = c.cmd.Wait()
}
