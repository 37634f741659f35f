package compiler

import (
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// Options configure a compilation. The zero value gives development code for the browser.
type Options struct {
	// Filename names the source in its map. It also gives a component its
	// name, so that a tag of that name refers to the component itself.
	// Types are imported relative to it, and without it no file is read.
	Filename string

	Production bool // follow Vue's production build: no comments, no warnings, less for the developer tools
	SSR        bool // write code for the server
	SourceMap  bool // fill in Result.Map

	// CustomElement says that the component is for defineCustomElement. Its props then keep their types in production.
	CustomElement bool

	// CheckOnly finds all errors and warnings, and writes neither code nor styles.
	// A block that cannot be read is then no error, and a type from a package that
	// is not installed is only a warning.
	CheckOnly bool

	// CheckNames, for Component, adds the warnings of script.Links.CheckNames.
	CheckNames bool

	// ID sets a component apart in scoped styles, as the attribute data-v-ID. By
	// default it is a hash that depends neither on the machine nor on the project's folder.
	ID string

	Whitespace      tree.Whitespace
	Comments        tree.Comments
	Delimiters      tree.Delimiters
	Tokenizer       *lexer.Tokenizer      // reads a changed syntax; nil means Vue's own
	IsCustomElement func(tag string) bool // such a tag is never a component
	Assets          Assets

	RuntimeModule    string // where the code imports Vue from; "vue" by default
	SSRRuntimeModule string // "vue/server-renderer" by default

	// Bindings, for Template, has the names that the component's scripts
	// declare. Without it, every name is looked up on the instance.
	Bindings map[string]script.BindingKind

	// Preprocess, for Component, turns a block into HTML or CSS. It is called for a
	// template or a style that has a src, or a lang such as "pug" or "scss".
	// An error that wraps errors.ErrUnsupported leaves the block as it is. One that is
	// a *tree.ErrorList has ranges in the block's Content, and any other is put at its start tag.
	Preprocess func(Block) (Preprocessed, error)

	// Link, for Component, is called for each style and each custom block, and
	// returns the path of a module for the code to import, or "". A CSS module's
	// default export becomes its classes. That of a custom block, if it is a function, is called with the component.
	// Without Link, a CSS module is an error.
	Link func(Block) (path string)

	// Project supplies the files that types are imported from. Without one they are
	// read from disk, relative to Filename, and a Compiler remembers them as long as it lives.
	Project *script.Project

	Limits tree.Limits
}

func (o *Options) comments() tree.Comments {
	if o.Comments == tree.DefaultComments && o.Production {
		return tree.DropComments
	}
	return o.Comments
}

// Assets says which URLs in a template become imports, for a bundler to resolve.
// By default they are those that start with ".", "~" or "@".
type Assets struct {
	// Tags lists the attributes that hold a URL, by tag or under "*" for all tags.
	// Nil means src of video, source and img, poster of video, and href and
	// xlink:href of image and use. The srcset of img and source always counts.
	Tags map[string][]string

	Base            string // if set, a URL that starts with "." is joined to it, and not imported
	IncludeAbsolute bool   // import URLs such as "/logo.png" too
	Off             bool   // leave all URLs as they are
}
