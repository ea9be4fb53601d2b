/* Comes ahead of each of Lua's source files, and takes addresses, clocks, the collector's timing
   and the C library's rounding out of what a script can see. */

#define LUA_CORE
#include "lprefix.h"
#include <math.h>
#include <stdio.h>

/* Lua would seed its string hashes from addresses, and pick a sort's pivot by the clock. */
#define luai_makeseed(L) ((L)->serial = G(L)->last_serial = 0)
#define l_randomizePivot() 0x9E3779B9u

/* The functions in lib.rs. Those that are not listed are exact in every C library. */
#define OURS(name) tilewright_lua_##name
double OURS(acos)(double), OURS(asin)(double), OURS(atan2)(double, double), OURS(cos)(double),
  OURS(cosh)(double), OURS(exp)(double), OURS(log)(double), OURS(log10)(double), OURS(log2)(double),
  OURS(pow)(double, double), OURS(sin)(double), OURS(sinh)(double), OURS(tan)(double), OURS(tanh)(double);
#define acos OURS(acos)
#define asin OURS(asin)
#define atan2 OURS(atan2)
#define cos OURS(cos)
#define cosh OURS(cosh)
#define exp OURS(exp)
#define log OURS(log)
#define log10 OURS(log10)
#define log2 OURS(log2)
#define pow OURS(pow)
#define sin OURS(sin)
#define sinh OURS(sinh)
#define tan OURS(tan)
#define tanh OURS(tanh)

/* Every object gets a field `serial` after its `marked`, and the state a counter. */
#define marked marked; unsigned int serial
#define mainthread mainthread; unsigned int last_serial
#include "lstate.h"
#undef marked
#undef mainthread
#include "lmem.h"
#include "ltable.h"

/* Strings are not counted: whether one is made anew depends on whether it has been collected. */
static inline void *new_numbered_object(lua_State *L, int tag, size_t size, size_t offset) {
  char *block = luaM_malloc_(L, size, tag);
  ((GCObject *)(block + offset))->serial = tag == LUA_TSTRING ? 0 : ++G(L)->last_serial;
  return block;
}
#undef luaM_newobject
#define luaM_newobject(L, tag, size) new_numbered_object(L, tag, size, offset)

/* A key that is an object is hashed by its serial, and Lua's own functions all alike. The other
   pointers are the host's, and no script sees them. */
#undef point2uint
#define point2uint(p) _Generic((p), \
  GCObject *: ((GCObject *)(size_t)(p))->serial, \
  lua_CFunction: 0u, \
  default: (unsigned int)(size_t)(p))

/* `tostring` and "%p" show the serial too. */
static inline const void *serial_as_pointer(lua_State *L, int index) {
  size_t serial = lua_topointer(L, index) != NULL;
  lua_pushvalue(L, index);
  if (iscollectable(s2v(L->top.p - 1))) serial += (size_t)gcvalue(s2v(L->top.p - 1))->serial;
  lua_pop(L, 1);
  return (const void *)serial;
}
#undef lua_pointer2str
#define lua_pointer2str(buffer, size, p) snprintf(buffer, size, "0x%08x", (unsigned int)(size_t)(p))

/* A key that was set to nil keeps its place until the collector comes by. Set again, it would be
   walked earlier or later as that happened to be, so here it always gives up its place first. */
static inline void finish_set_afresh(lua_State *L, Table *t, const TValue *key, const TValue *slot, TValue *value) {
  if (isempty(slot) && !isabstkey(slot) && iscollectable(key) && !ttisnil(value)) {
    setdeadkey(nodefromval(slot));
    slot = luaH_get(t, key);
  }
  luaH_finishset(L, t, key, slot, value);
}
static inline void set_afresh(lua_State *L, Table *t, const TValue *key, TValue *value) {
  finish_set_afresh(L, t, key, luaH_get(t, key), value);
}

/* Each of Lua's files defines its own name as an empty macro. So these names mean Lua's function in
   the file that defines it, and ours in every other file. */
#define PASTE(name, file) name##_outside_##file
#define CHOOSE(name, file) PASTE(name, file)
#define luaH_finishset CHOOSE(finishset, ltable_c)
#define finishset_outside_ luaH_finishset
#define finishset_outside_ltable_c finish_set_afresh
#define luaH_set CHOOSE(set, ltable_c)
#define set_outside_ luaH_set
#define set_outside_ltable_c set_afresh
#define lua_topointer CHOOSE(topointer, lapi_c)
#define topointer_outside_ lua_topointer
#define topointer_outside_lapi_c serial_as_pointer
