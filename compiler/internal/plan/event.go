package plan

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

func (p *Planner) addListener(a *attribute, h *host) {
	l := &p.props
	if a.value == nil && (len(a.Directive.Modifiers) == 0 || !a.arg.Present()) {
		p.report(mistake.OnWithoutHandler, a.Range, `%s has no handler; add one, as in @click="save"`, message.Clip(a.Name))
	}
	if !a.arg.Present() {
		l.addRun(&Prop{Form: Listeners, Expr: a.value, KeepsCase: !h.isComponent(), Source: a.Attribute})
		return
	}
	if a.arg.Name == "vue:before-update" && h.hasChildren {
		l.block = BlockAlways
	}
	prop := Prop{Key: Key{Argument: a.arg, Form: KeyOfEvent}, Form: Handler, Source: a.Attribute}
	if a.arg.Expr == nil {
		prop.Key.Name = p.eventProp(a, h)
	}
	constness := code.Varying
	prop.Cached = p.cachesHandlers()
	if e := a.value; e != nil && e.Text != "" {
		// A component may ask how many parameters a method has, so that is not wrapped to be cached.
		passedOn := h.isComponent() && (e.Shape == code.Path || e.Shape == code.Chain)
		prop.Expr, constness = e, e.Const
		prop.Cached = prop.Cached && !passedOn && e.Reach == code.Nowhere && (!e.Simple() || e.Const == code.Varying)
	}
	if len(a.Directive.Modifiers) > 0 && p.target != server {
		p.modifyListener(&prop, a.Directive)
	}
	if prop.wrappers() > 1 { // Vue looks through one
		constness = code.Varying
	}
	l.watch(h, &prop, constness)
	if a.arg.Expr != nil {
		l.addRun(&prop)
	} else {
		p.add(h, &prop)
	}
}

func (p *Planner) cachesHandlers() bool { return p.target == browser && !p.inOnce }

// eventProp returns the name of the prop that listens to an event.
func (p *Planner) eventProp(a *attribute, h *host) string {
	event := a.arg.Name
	if event == "click" {
		return "onClick"
	}
	if strings.HasPrefix(event, "vnode") && !p.Production {
		p.report(mistake.OldVnodeHook, a.Directive.Arg.Range, "the @vnode- hooks are gone; write @vue: instead, as in @vue:mounted")
	}
	if hook, ok := strings.CutPrefix(event, "vue:"); ok {
		event = "vnode-" + hook
	}
	// The event of a custom element may have capitals, which the runtime keeps after "on:".
	if h.element.Kind == tree.PlainElement && !strings.HasPrefix(event, "vnode") && strings.ContainsFunc(event, isCapital) {
		return "on:" + event
	}
	return p.pascal("on", event)
}

func isCapital(r rune) bool { return 'A' <= r && r <= 'Z' }

// effect is what a modifier of v-on does.
type effect uint8

const (
	namesKey    effect = iota
	setsOption         // of addEventListener
	guards             // the handler, or acts on the event
	keyOrButton        // by the kind of the event
)

func effectOf(modifier string) effect {
	switch modifier {
	case "passive", "once", "capture":
		return setsOption
	case "stop", "prevent", "self", "ctrl", "shift", "alt", "meta", "exact", "middle":
		return guards
	case "left", "right":
		return keyOrButton
	}
	return namesKey
}

func (p *Planner) modifyListener(prop *Prop, d *tree.Directive) {
	x := p.extras.New()
	name, computed := strings.ToLower(prop.Key.Name), prop.Key.Expr != nil
	keyboard := name == "onkeyup" || name == "onkeydown" || name == "onkeypress"
	var options []byte
	for _, modifier := range d.Modifiers {
		e := effectOf(modifier.Content)
		if e == setsOption {
			options = append(options, casing.Capital(modifier.Content)...)
		}
		if e == guards || e == keyOrButton && !keyboard {
			x.Guards = append(x.Guards, modifier.Content)
		}
		if (e == namesKey || e == keyOrButton) && (keyboard || computed) {
			x.Keys = append(x.Keys, modifier.Content)
		}
	}
	x.Options = string(options)
	// Only the left button clicks.
	if slices.Contains(x.Guards, "right") {
		x.Button = "onContextmenu"
	} else if slices.Contains(x.Guards, "middle") {
		x.Button = "onMouseup"
	}
	if name == "onclick" && x.Button != "" {
		prop.Key.Name = x.Button
	}
	prop.Extra = x
	if !computed {
		prop.Key.Name += x.Options
	}
}

// wrappers counts the calls around a handler that its modifiers need.
func (prop *Prop) wrappers() int {
	if prop.Extra == nil {
		return 0
	}
	return min(len(prop.Extra.Guards), 1) + min(len(prop.Extra.Keys), 1)
}
