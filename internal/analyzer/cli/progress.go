package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"
)

// A run shows its progress once it has taken progressDelay, and then at each progressInterval.
const progressDelay, progressInterval = time.Second, 100 * time.Millisecond

// A progress is a line on a terminal that tells how far a long run has come.
type progress struct {
	done, total atomic.Int64
	stopped     chan struct{}
	drawing     sync.WaitGroup
}

// startProgress shows progress on out if that is a terminal. The label says what is going on.
func startProgress(out io.Writer, label string) *progress {
	if file, isFile := out.(*os.File); isFile && isatty.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb" {
		return drawProgress(colorable.NewColorable(file), label)
	}
	return &progress{stopped: make(chan struct{})}
}

func drawProgress(out io.Writer, label string) *progress {
	const clearLine = "\r\x1b[K"
	p := &progress{stopped: make(chan struct{})}
	p.drawing.Go(func() {
		erase := ""
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-p.stopped:
				_, _ = io.WriteString(out, erase) // Nothing depends on the line.
				return
			case <-time.After(wait):
				_, _ = io.WriteString(out, clearLine+label+p.count())
				erase = clearLine
			}
		}
	})
	return p
}

func (p *progress) count() string {
	if total := p.total.Load(); total > 0 {
		return fmt.Sprintf(": %d of %d", min(p.done.Load(), total), total)
	}
	return "..."
}

// update may be called from any goroutine.
func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// stop takes the line off the terminal.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}
