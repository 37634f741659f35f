// Package virtual turns a component into the module that TypeScript checks in its place.
//
// The scripts are copied as they are. After them comes one function for the template, in
// which each expression is copied too, and then the component's own type. Generated names
// start with __vx. The types that all such modules share are in helpers.d.ts.
package virtual

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Helpers is the declaration file that a program with such modules must include.
//
//go:embed helpers.d.ts
var Helpers string

// Options say how to turn a component into a module.
type Options struct {
	Filename string // by which the component may name itself
	Settings vueopts.Settings
	Limits   tree.Limits

	// HelpersFile, if set, is where the module tells TypeScript to find Helpers.
	HelpersFile string

	// Rewords promises that the caller passes TypeScript's messages through Reword.
	// Without that, some messages are vaguer, so as to name nothing that is generated.
	Rewords bool

	// NamesOnly leaves out all of the component's own code, and gives the type any to what it exports.
	NamesOnly bool
}

// Module is a component as TypeScript, or as JavaScript if that is the language of its scripts.
type Module struct {
	mapped.Text
	Lang js.Lang

	// Errors are the component's syntax errors. The code leaves out what has any.
	Errors tree.ErrorList

	// Unread has the blocks that are in another language or another file, and so are left out.
	Unread []*sfc.Block

	// Untyped is set if the default export has only the type that the project declares for "*.vue".
	Untyped bool

	// Unsupported names the options in the component's comments that have no effect.
	Unsupported []string
}

// Reword takes generated names out of one of TypeScript's messages.
func Reword(message string) string {
	return generatedName.ReplaceAllString(strings.ReplaceAll(message, "'"+instance+".", "'"), "'default'")
}

// generatedName matches in an error about a declaration file, where each such name is a part of the default export.
var generatedName = regexp.MustCompile(`'__vx\w*'`)

// A Generator reuses its memory from one component to the next. The zero value is ready. It is not safe for concurrent use.
type Generator struct {
	reader   script.Reader
	resolver js.Resolver
	analyzer expr.Parser
	parser   js.Parser // for code that is about to be written
}

// generator holds what is known of one component.
type generator struct {
	*Generator
	*mapped.Buffer
	Options
	vue    vueopts.Options
	module Module
	src    string
	lang   js.Lang
	blocks *sfc.Descriptor
	last   int   // the number in the latest temporary name
	err    error // a limit that was passed

	scripts
	macros
	template
}

// Generate returns the module for any component. Its only errors wrap tree.ErrLimit.
func (memory *Generator) Generate(src string, opts Options) (*Module, error) {
	opts.Limits = opts.Limits.WithDefaults()
	g := &generator{Generator: memory, Buffer: mapped.New(src), Options: opts, src: src}
	var err error
	g.blocks, err = sfc.Parse(src, tree.Options{Recover: true, Limits: opts.Limits})
	g.take(err, func(d tree.Diagnostic) bool { return d.Code != sfc.NoTemplateOrScript })
	if g.err == nil {
		g.readSettings()
		g.readScripts()
	}
	if g.err == nil {
		g.readMacros()
		g.readTemplate()
	}
	if g.err == nil {
		g.writeModule()
	}
	if g.err != nil {
		return nil, g.err
	}
	g.module.Text, g.module.Lang = g.Text(), g.lang
	return &g.module, nil
}

// take keeps those diagnostics of an error that are wanted, or else the error itself.
func (g *generator) take(err error, wanted func(tree.Diagnostic) bool) {
	var list *tree.ErrorList
	if !errors.As(err, &list) {
		g.err = cmp.Or(g.err, err)
		return
	}
	for _, d := range list.Diagnostics {
		if wanted == nil || wanted(d) {
			g.module.Errors.Add(d, g.Limits)
		}
	}
	if wanted == nil {
		g.module.Errors.Omitted += list.Omitted
	}
}

// withinLimit reports whether there is room to go on.
func (g *generator) withinLimit() bool {
	// The text is held several times on its way to TypeScript, and its offsets have 32 bits.
	if most := min(g.Limits.MemoryBytes/4, 1<<29); g.err == nil && g.Size() > most {
		g.err = fmt.Errorf("%w: as TypeScript the component needs more than %d bytes", tree.ErrLimit, most)
	}
	return g.err == nil
}

func (g *generator) readSettings() {
	settings := g.Settings
	for _, node := range g.blocks.Root.Children {
		if comment, ok := node.(*tree.Comment); ok {
			settings = settings.WithComment(comment.Body.Content)
			g.module.Unsupported = append(g.module.Unsupported, vueopts.Settings(nil).WithComment(comment.Body.Content).Unsupported()...)
		}
	}
	g.vue = settings.Options()
}

// writeModule puts <script setup> at the top level if it can, since that is cheapest to check.
func (g *generator) writeModule() {
	write := func() {
		g.writeHeader()
		g.writePlainScript()
		if g.needsScope() {
			g.writeScopedSetup()
		} else {
			if g.Setup != nil {
				g.copyScript(g.Setup, func(js.Stmt) bool { return true })
			}
			g.writeAfterSetup()
			g.writeExport(g.componentType())
		}
	}
	if g.faulty {
		g.Muted(write) // what follows from a syntax error is no news
	} else {
		write()
	}
	g.withinLimit()
}

// writeHeader writes what TypeScript heeds only at the top of a file.
func (g *generator) writeHeader() {
	if g.HelpersFile != "" {
		g.Write(`/// <reference path="`, g.HelpersFile, `" />`, "\n")
	}
	for _, m := range []*js.Module{g.Script, g.Setup} {
		if m == nil {
			continue
		}
		for _, c := range m.Comments {
			if len(m.Body) > 0 && c.Start > m.Body[0].Span().Start {
				break
			}
			if isPragma(c.Text) {
				g.Write(c.Text, "\n")
			}
		}
	}
}

func isPragma(comment string) bool {
	if strings.HasPrefix(comment, "/*") {
		return strings.HasSuffix(comment[2:], "*/") && strings.Contains(comment, "@jsx")
	}
	text := strings.TrimLeft(comment, "/ \t")
	return strings.HasPrefix(text, "@ts-check") || strings.HasPrefix(text, "@ts-nocheck") || strings.HasPrefix(text, "<reference")
}

// temporary returns a new name.
func (g *generator) temporary() string {
	g.last++
	return "__vx" + strconv.Itoa(g.last)
}

// scriptLang returns the language of the module, and notes the blocks that are in none.
func (g *generator) scriptLang() js.Lang {
	lang, isStated := js.TS, false
	for _, block := range []*sfc.Block{g.blocks.Script, g.blocks.ScriptSetup} {
		own, known := script.LangOf(block)
		switch {
		case block == nil:
		case !known, block.Src != "" && block == g.blocks.ScriptSetup:
			g.module.Unread = append(g.module.Unread, block)
		case block.Src == "":
			if !isStated || own > lang {
				lang, isStated = own, true
			}
		}
	}
	return lang
}
