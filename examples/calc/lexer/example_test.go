package lexer_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/vuelex/vuelex/examples/calc/lexer"
)

func ExampleScanner_Peek() {
	s := lexer.NewScanner("x = 1")
	name, _ := s.Next()
	if next, ok := s.Peek(); ok && s.Text(next) == "=" {
		fmt.Println("an assignment to", s.Text(name))
	}
	// Output: an assignment to x
}

func ExampleNewStream() {
	reader := strings.NewReader("let\n  x")
	s := lexer.NewStream(reader)
	for token := range s.All() {
		fmt.Println(s.Position(token.Start), token.Kind, s.Text(token))
	}
	if err := s.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1:1 Let let
	// 2:3 Name x
}

func ExampleScanner_Save() {
	s := lexer.NewScanner(`"a ${b}"`)
	s.Next()
	inString := s.Save()
	for range s.All() {
	}
	if err := s.Restore(inString); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Next())
	// Output: {Text 1 3} true
}

func ExampleScanner_Document() {
	doc := lexer.NewScanner("let x = 1").Document()
	change, err := doc.Edit(3, 4, "") // the text is now "letx = 1"
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Index, change.Removed, change.Added) // 0 2 [{Name 0 4}]
	// Output: 0 2 [{Name 0 4}]
}
