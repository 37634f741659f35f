package scan

// Version counts the changes to this package that generated code would notice.
// A generated file compiles only with the version that it was written for.
const Version = 2

// Lines stops the lexers that name no Version, and could misread today's tables.
// Each of them calls its Position, where Go's message then quotes the advice.
type Lines struct{}

// Position takes no string, so that a call fails to compile.
func (Lines) Position(struct {
	_ int `this:"lexer is for an older version of vuelex: run go generate again"`
}, int) (line, column int) {
	return 0, 0
}
