package compiler

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/message"
)

// scopePrefix and a component's ID make the attribute that its scoped styles select.
const scopePrefix = "data-v-"

func (u *unit) id() (string, error) {
	id := strings.TrimPrefix(u.opts.ID, scopePrefix)
	if id == "" {
		return u.defaultID(), nil
	}
	for i := range len(id) {
		if !casing.IsWordByte(id[i]) && id[i] != '-' {
			return "", fmt.Errorf(`the ID "%s" cannot be part of an attribute's name: use letters, digits, "-" and "_"`, message.Clip(id))
		}
	}
	return id, nil
}

// defaultID is a hash of the file's base name and its text. It leaves out what
// an editor or Git may change unasked: a byte order mark, and carriage returns.
func (u *unit) defaultID() string {
	var sum uint32
	for _, text := range [...]string{baseName(u.opts.Filename), strings.TrimPrefix(u.src, "\uFEFF")} {
		for text != "" {
			part, _, isCut := strings.Cut(text[:min(len(text), len(u.scratch))], "\r")
			sum = crc32.Update(sum, crc32.IEEETable, u.scratch[:copy(u.scratch[:], part)])
			text = text[len(part):]
			if isCut {
				text = text[len("\r"):]
			}
		}
	}
	var bytes [4]byte
	binary.BigEndian.PutUint32(bytes[:], sum)
	return hex.EncodeToString(bytes[:])
}
