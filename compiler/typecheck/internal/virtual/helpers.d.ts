// What the TypeScript that vuelex makes of a component relies on. Vue's own types
// come in as arguments, since "vue" may not resolve from where this file lies.

interface HTMLElementTagNameMap {}
interface SVGElementTagNameMap {}

declare namespace __vx {
  const any: any

  type IsAny<T> = 0 extends 1 & T ? true : false
  type Member<T, Key, Otherwise = any> = T extends unknown ? (Key extends keyof T ? T[Key] : Otherwise) : never
  type Known<T> = IsAny<T> extends true ? {} : T
  type Flat<T> = { [Key in keyof T]: T[Key] } & {}
  type Or<T, Otherwise> = [T] extends [never] ? Otherwise : T

  /** Keeps the type of a literal. */
  function literal<const T>(value: T): T
  /** Gives a call a more exact type than its function declares. */
  function retype<T>(call: unknown, exact: T): T

  // Variables. Brand is what tells a ref from any other object with a value.

  type Unref<T, Brand> = T extends Brand ? Member<T, 'value'> : T
  /** A variable as something to assign to, which a ref already is. */
  type Box<T, Brand> = [T] extends [Brand] ? T : { value: Unref<T, Brand> }
  /** Unref for generic components, where a conditional type would stay unresolved. */
  interface Unwrap<Brand> {
    <T>(variable: Brand & { readonly value: T }): T
    <T>(variable: T, ...hasRefs: [Extract<T, Brand>] extends [never] ? [never] : []): Unref<T, Brand>
    <T>(variable: T): T
  }

  // v-for

  type Entries<T> = T extends null | undefined ? never
    : T extends number ? [number, number][]
    : T extends string ? [string, number][]
    : T extends readonly (infer Item)[] ? [Item, number][]
    : T extends Iterable<infer Item> ? [Item, number][]
    : Properties<T>
  type Properties<T> = [T[keyof T], keyof T extends string ? keyof T : `${keyof T & (string | number)}`, number][]
  function entries<const T>(source: T): Entries<T>
  /** The same for generic components. Of a type parameter that extends a Record, Entries cannot rule out an array. */
  function genericEntries<const T>(source: T): T extends null | undefined | number ? Entries<T> : typeof Symbol.iterator extends keyof T ? Entries<T> : Properties<T>

  // Elements and components. Extra is what may be passed beyond the declared props.

  type Element<Attributes, Extra> = (attributes: Attributes & Extra) => void
  type ElementOf<Tag> = Member<HTMLElementTagNameMap, Tag, Member<SVGElementTagNameMap, Tag>>

  /** An object that has, as Name, what a registry has under any spelling of it. */
  type Registered<Registry, Name extends string, Spellings, Otherwise> = Name extends keyof Registry ? Registry
    : [Spellings & keyof Registry] extends [never] ? Otherwise
    : { [_ in Name]: Registry[Spellings & keyof Registry] }

  // A usage is what a template learns from one tag. It has the shape that a
  // generic component gives its result, and its members are resolved only on demand.
  interface InstanceUsage<Instance> {
    __ctx: { props: Member<Instance, '$props'>; slots: Member<Instance, '$slots'>; emit: Member<Instance, '$emit'> }
  }
  interface FunctionUsage<Props, Context, Result> {
    __ctx: {
      props: Props
      slots: Member<Setup<Result, Context>, 'slots'>
      emit: Member<Setup<Result, Context>, 'emit'>
      expose: Member<Setup<Result, Context>, 'expose'>
    }
  }
  type Setup<Result, Context> = IsAny<Result> extends true ? NonNullable<Context>
    : '__ctx' extends keyof Result ? NonNullable<Result['__ctx']> : NonNullable<Context>

  type InstanceOf<Component, Lazy extends { context: any }> = IsAny<Component> extends true ? any
    : Component extends abstract new (...args: any) => infer Instance ? Instance
    : Member<Lazy['context'], 'expose'> extends (exposed: infer Exposed) => any ? unknown extends Exposed ? any : Exposed
    : any

  interface Checks<Extra> {
    // A generic constructor keeps its type arguments only through "new", so the template supplies that instance.
    component<Instance>(component: abstract new (...args: any) => any, instance: Instance): (props: Member<Instance, '$props'> & Extra) => InstanceUsage<Instance>
    component<Instance>(component: abstract new (...args: any) => Instance): (props: Member<Instance, '$props'> & Extra) => InstanceUsage<Instance>
    component<Props, Context, Result>(component: (props: Props, context: Context, ...rest: never[]) => Result, instance?: unknown): (props: Props & Extra) => FunctionUsage<Props, Context, Result>
    // TypeScript cannot pass on the type parameters of some functions whose props are a union.
    component<Generic extends (props: any) => { __ctx?: any }>(component: Generic, instance?: unknown): Generic
    component(component: string | null | undefined | (object & { call?: never }), instance?: unknown): (props: any) => InstanceUsage<any>

    outlet<Props>(slot: ((props: Props, ...rest: never[]) => any) | undefined): (props: Props & Extra) => void
    outlet<Props extends Record<string, unknown>>(slot: Props | undefined): (props: Props & Extra) => void
    outlet(slot: unknown): (props: any) => void
  }
  const lenient: Checks<Record<string, unknown>>
  const strict: Checks<unknown>

  function optional<Props, Usage>(component: (props: Props) => Usage): (props: Partial<Props>) => Usage

  /** A function as something that "new" can be tried on for little cost. */
  function constructible<T>(component: T): T extends abstract new (...args: any) => any ? T : new (props: any) => any

  // Events. Keys are the spellings of a handler's prop, and Names those of the event.

  type Declared<T> = unknown extends T ? never : T
  type FromProps<Props, Keys> = Keys extends unknown ? Declared<Member<Props, Keys, never>> : never
  type FromEmit<Emit, Names> = Emit extends (name: infer Name, ...args: infer Args) => any
    ? string extends Name ? never : Names extends Name ? (...args: Args) => any : never
    : never
  type Handler<Usage extends { props: any; emit: any }, Keys, Names> =
    [FromProps<Usage['props'], Keys>] extends [never] ? FromEmit<Usage['emit'], Names> : FromProps<Usage['props'], Keys>
  type Listener<Key extends string, Handler, Otherwise> = [Handler] extends [never] ? Otherwise : { [_ in Key]?: Handler }
  type Payload<Handler> = Or<Handler extends (payload: infer Payload, ...rest: any[]) => any ? Payload : never, any>

  // Slots

  type Arguments<Slot> = IsAny<Slot> extends true ? any : Slot extends (...args: infer Args) => any ? (any[] extends Args ? any : Args) : [any]
  function slotArguments<Slot>(slot: Slot): Arguments<NonNullable<Slot>>

  // Directives

  type Hook<Directive> = Directive extends (...args: any) => any ? Directive
    : FirstHook<Directive, ['mounted', 'created', 'beforeMount', 'updated', 'beforeUpdate', 'beforeUnmount', 'unmounted']>
  type FirstHook<Directive, Names> = Names extends [infer Name, ...infer Rest]
    ? Name extends keyof Directive ? NonNullable<Directive[Name]> : FirstHook<Directive, Rest>
    : any
  function hook<Directive>(directive: Directive): Hook<NonNullable<Directive>>
  function binding<Binding>(hook: (element: any, binding: Binding, ...rest: any[]) => any): (binding: Partial<Binding> & Record<string, unknown>) => void
}
