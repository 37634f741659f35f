package tsconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"
)

// A Value is a JSON value that is decoded on request. Asked for what it is not,
// it gives nothing, since TypeScript too skips a setting of the wrong type.
type Value json.RawMessage

// A Field is one entry of an object.
type Field struct {
	Key   string
	Value Value
}

// An Object keeps its fields in order, which decides among patterns and conditions.
type Object []Field

// Get returns the value of the last field with that key, or nil.
func (o Object) Get(key string) Value {
	for i := len(o) - 1; i >= 0; i-- {
		if o[i].Key == key {
			return o[i].Value
		}
	}
	return nil
}

func (v Value) isNull() bool { return string(v) == "null" }

// Object returns the fields of an object.
func (v Value) Object() Object {
	if len(v) == 0 || v[0] != '{' {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(v))
	_, err := decoder.Token()
	var fields Object
	for err == nil && decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		var value json.RawMessage
		err = decoder.Decode(&value)
		fields = append(fields, Field{key, Value(value)})
	}
	return fields
}

// List returns the items of an array. Any other value stands for a list of itself.
func (v Value) List() []Value {
	var items []json.RawMessage
	if len(v) > 0 && json.Unmarshal(v, &items) != nil {
		return []Value{v}
	}
	list := make([]Value, len(items))
	for i, item := range items {
		list[i] = Value(item)
	}
	return list
}

// Text returns the content of a string.
func (v Value) Text() (text string) {
	if len(v) == 0 || v[0] != '"' || json.Unmarshal(v, &text) != nil {
		return ""
	}
	return text
}

// Texts returns the strings in a list.
func (v Value) Texts() []string {
	texts := []string{}
	for _, item := range v.List() {
		if text := item.Text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// extras match, in turn, what TypeScript allows beyond JSON. They match strings too, so as to pass over them.
var extras = sync.OnceValue(func() [2]*regexp.Regexp {
	const text = `"(?:[^"\\]|\\.)*"`
	return [2]*regexp.Regexp{
		regexp.MustCompile(text + `|//[^\r\n]*|/\*(?s:.*?)(?:\*/|$)`),
		regexp.MustCompile(text + `|,\s*[\]}]`),
	}
})

// Parse reads a JSON object that may have comments, trailing commas and a byte order mark.
func Parse(data []byte) (Object, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !json.Valid(data) {
		for _, extra := range extras() {
			data = extra.ReplaceAllFunc(data, blank)
		}
		var syntax *json.SyntaxError
		if len(bytes.TrimSpace(data)) > 0 && errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
			return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), syntax)
		}
	}
	return Value(bytes.TrimSpace(data)).Object(), nil
}

// blank removes a match of extras, but for its line ends.
func blank(match []byte) []byte {
	switch match[0] {
	case '"':
		return match
	case ',':
		return match[1:]
	}
	return append(bytes.Repeat([]byte("\n"), bytes.Count(match, []byte("\n"))), ' ')
}
