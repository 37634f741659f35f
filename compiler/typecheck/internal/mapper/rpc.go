package mapper

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"
)

// longestMessage is far more than a component at its limit takes as JSON.
const longestMessage = 1 << 30

// A request is one of JSON-RPC. One without an ID wants no answer.
type request struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params parameters      `json:"params"`
}

const internalError = -32603

// A connection frames messages with a Content-Length. Any goroutine may answer.
type connection struct {
	in *bufio.Reader

	lock sync.Mutex
	out  io.Writer
	err  error // the first in writing
}

// read returns io.EOF between messages.
func (c *connection) read() (*request, error) {
	if _, err := c.in.Peek(1); err != nil {
		return nil, err
	}
	header, err := textproto.NewReader(c.in).ReadMIMEHeader()
	if err != nil {
		return nil, fmt.Errorf("the input is not a message of TypeScript's: %v", err) //nolint:errorlint // an end here is no clean io.EOF
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || length < 0 || length > longestMessage {
		return nil, fmt.Errorf("a message has the Content-Length %q", header.Get("Content-Length"))
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(c.in, body); err != nil {
		return nil, fmt.Errorf("a message is cut off: %w", io.ErrUnexpectedEOF)
	}
	r := new(request)
	return r, json.Unmarshal(body, r)
}

// answer sends a result, which is JSON, or else an error.
func (c *connection) answer(to *request, result []byte, err error) {
	if to.ID == nil {
		return
	}
	start := fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":`, to.ID)
	if err != nil {
		start = fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"error":`, to.ID)
		result, _ = json.Marshal(map[string]any{"code": internalError, "message": err.Error()})
	}
	length := len(start) + len(result) + 1
	message := fmt.Appendf(make([]byte, 0, length+32), "Content-Length: %d\r\n\r\n%s", length, start)
	message = append(append(message, result...), '}')
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.err == nil {
		_, c.err = c.out.Write(message)
	}
}
