package wayland

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// headerSize is two words: the object, then the size and the opcode.
const headerSize = 8

var order = binary.NativeEndian

// message is a request or an event.
type message struct {
	object uint32
	opcode uint16
	body   []byte
}

func readMessage(from io.Reader) (message, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(from, header[:]); err != nil {
		return message{}, err
	}
	second := order.Uint32(header[4:])
	size := int(second >> 16)
	if size < headerSize {
		return message{}, errors.New("a message is shorter than its header")
	}
	m := message{object: order.Uint32(header[:]), opcode: uint16(second), body: make([]byte, size-headerSize)}
	_, err := io.ReadFull(from, m.body)
	return m, err
}

func (m message) bytes() []byte {
	header := order.AppendUint32(nil, m.object)
	header = order.AppendUint32(header, uint32(headerSize+len(m.body))<<16|uint32(m.opcode))
	return append(header, m.body...)
}

// with adds numbers to the body.
func (m message) with(words ...uint32) message {
	for _, word := range words {
		m.body = order.AppendUint32(m.body, word)
	}
	return m
}

// withText adds a string: its length, itself, and a NUL that is padded to a word.
func (m message) withText(text string) message {
	m = m.with(uint32(len(text) + 1))
	m.body = append(m.body, text...)
	m.body = append(m.body, make([]byte, 4-len(text)%4)...)
	return m
}

// word takes the next number from the body, or 0 past its end.
func (m *message) word() uint32 {
	if len(m.body) < 4 {
		return 0
	}
	word := order.Uint32(m.body)
	m.body = m.body[4:]
	return word
}

func (m *message) number() int { return int(int32(m.word())) }

// text takes the next string from the body.
func (m *message) text() string {
	padded := min((uint64(m.word())+3)/4*4, uint64(len(m.body)))
	text, _, _ := strings.Cut(string(m.body[:padded]), "\x00")
	m.body = m.body[padded:]
	return text
}
