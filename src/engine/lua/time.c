/* The Time table, and the timers behind it. */
#include "engine/lua/ranges.h"

/* Rounding seconds to fixed point may add this much, which is no reason to wait another frame. */
enum { SLACK = FIXED_ONE / 32 };

static lua_Integer key_of(lua_State *lua, const Timer *timer)
{
    return (lua_Integer)(timer - binding_game(lua)->scripts.timers.slots) + 1;
}

/* Pops what the timer is to run. */
static void set_task(lua_State *lua, const Timer *timer)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_TIMERS);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, key_of(lua, timer));
    lua_pop(lua, 1);
}

static void end(lua_State *lua, Timer *timer)
{
    *timer = (Timer){0};
    lua_pushnil(lua);
    set_task(lua, timer);
}

/* Pops a function or a coroutine. */
static Timer *begin(lua_State *lua, int32_t wait, int32_t period)
{
    Game *game = binding_game(lua);
    Timers *timers = &game->scripts.timers;
    if (timers->slots == NULL) {
        Timer *slots = lua_newuserdatauv(lua, LIMIT_TIMERS * sizeof *slots, 0);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPTS_TIMER_SLOTS);
        timers->slots = slots;
    }
    Timer *timer = timers->slots;
    while (timer < timers->slots + timers->used &&
           world_object(&game->world, timer->owner) != NULL) {
        timer++;
    }
    if (timer == timers->slots + LIMIT_TIMERS) {
        luaL_error(lua, "%d timers and waiting coroutines are running already; cancel some",
                   LIMIT_TIMERS);
    }
    if (game->scripts.running == NULL || game->scripts.running->flags & OBJECT_DEAD) {
        luaL_error(lua, "only the script of an object that exists can begin a timer");
    }
    set_task(lua, timer);
    timers->used += timer == timers->slots + timers->used;
    *timer = (Timer){world_id(&game->world, game->scripts.running), ++timers->serial, wait, period,
                     game->frame};
    return timer;
}

/* Runs the coroutine on top of the stack until it waits or ends. */
static void resume(lua_State *lua, Timer *timer, int argument_count)
{
    Game *game = binding_game(lua);
    Timers *timers = &game->scripts.timers;
    lua_State *thread = lua_tothread(lua, -1);
    int32_t serial = timer->serial;
    int result_count = 0;
    lua_State *outer = timers->resumed;
    timers->resumed = thread;
    int status = lua_resume(thread, lua, argument_count, &result_count);
    timers->resumed = outer;
    /* It may have been cancelled meanwhile. */
    if (timer->serial == serial && status == LUA_YIELD) {
        timer->left = fixed_max(result_count == 1 ? lua_tointeger(thread, -1) : 0, 0);
        timer->frame = game->frame;
        lua_pop(thread, result_count);
    } else if (timer->serial == serial) {
        end(lua, timer);
    }
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, lua, 1);
        lua_error(lua);
    }
}

/* Takes a timer's key. */
static int fire(lua_State *lua)
{
    Timer *timer = &binding_game(lua)->scripts.timers.slots[lua_tointeger(lua, 1) - 1];
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_TIMERS);
    if (lua_rawgeti(lua, -1, lua_tointeger(lua, 1)) == LUA_TTHREAD) {
        resume(lua, timer, 0);
        return 0;
    }
    if (timer->period > 0) {
        timer->left += timer->period;
    } else {
        end(lua, timer);
    }
    lua_call(lua, 0, 0);
    return 0;
}

void timers_update(Game *game)
{
    lua_State *lua = game->scripts.lua;
    Timers *timers = &game->scripts.timers;
    for (Timer *timer = timers->slots; timer < timers->slots + timers->used; timer++) {
        Object *owner = world_object(&game->world, timer->owner);
        if (owner == NULL) {
            if (timer->owner != 0) {
                end(lua, timer);
            }
        } else if (!(owner->flags & (OBJECT_HIDDEN | OBJECT_FROZEN | OBJECT_SCRIPT_FAILED)) &&
                   timer->frame != game->frame && (timer->left -= FIXED_ONE) <= SLACK) {
            lua_pushinteger(lua, key_of(lua, timer));
            scripts_protect(game, owner, fire, 1);
        }
    }
}

static int schedule(lua_State *lua, bool repeat)
{
    int32_t wait = ranges_duration(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    lua_pushinteger(lua, begin(lua, wait, repeat ? fixed_max(wait, FIXED_ONE) : 0)->serial);
    return 1;
}

static int after(lua_State *lua)
{
    return schedule(lua, false);
}

static int every(lua_State *lua)
{
    return schedule(lua, true);
}

static int run(lua_State *lua)
{
    int count = lua_gettop(lua);
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(lua);
    luaL_argcheck(lua, lua_checkstack(thread, count), count, "too many arguments");
    lua_insert(lua, 1);
    lua_xmove(lua, thread, count);
    lua_pushvalue(lua, 1);
    Timer *timer = begin(lua, 0, 0);
    lua_pushinteger(lua, timer->serial);
    lua_insert(lua, 1);
    resume(lua, timer, count - 1);
    lua_settop(lua, 1);
    return 1;
}

static int wait(lua_State *lua)
{
    if (binding_game(lua)->scripts.timers.resumed != lua) {
        return luaL_error(lua, "only a function that Time.Run has started can wait");
    }
    lua_pushinteger(lua, lua_isnoneornil(lua, 1) ? 0 : ranges_duration(lua, 1));
    return lua_yield(lua, 1);
}

static int cancel(lua_State *lua)
{
    Timers *timers = &binding_game(lua)->scripts.timers;
    lua_Integer serial = luaL_optinteger(lua, 1, 0);
    for (Timer *timer = timers->slots; timer < timers->slots + timers->used; timer++) {
        if (timer->serial == serial) {
            end(lua, timer);
        }
    }
    return 0;
}

static int get_frame(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)binding_game(lua)->frame);
    return 1;
}

static int get_time(lua_State *lua)
{
    const Game *game = binding_game(lua);
    lua_pushnumber(lua, (lua_Number)(int32_t)(game->frame - game->scripts.first_frame) *
                            game->scripts.dt);
    return 1;
}

static int set_paused(lua_State *lua)
{
    Game *game = binding_game(lua);
    world_set_paused(&game->world, binding_boolean(lua, 1), game->scripts.running);
    return 0;
}

static int is_paused(lua_State *lua)
{
    lua_pushboolean(lua, binding_game(lua)->world.paused);
    return 1;
}

static const Binding functions[] = {
    BINDING("After", after, "seconds: number, action: function -> timer: integer",
            "Calls a function once, when that time has passed."),
    BINDING("Every", every, "seconds: number, action: function -> timer: integer",
            "Calls a function again and again, at most once a frame."),
    BINDING("Run", run, "action: function, ...: any -> timer: integer",
            "Calls a function now, as a coroutine in which `Time.Wait` may be called."),
    BINDING("Wait", wait, "seconds?: number",
            "Lets the game go on for that long, or with no argument until the next frame."),
    BINDING("Cancel", cancel, "timer: integer?",
            "Ends a timer or a coroutine, if it is still running."),
    BINDING("GetFrame", get_frame, "-> frame: integer", "The game's first frame is 1."),
    BINDING("GetTime", get_time, "-> seconds: number", "Since the scene began, pauses included."),
    BINDING("SetPaused", set_paused, "on: boolean",
            "While the game is paused, scripts, timers, animations and particles stand still. The "
            "object that paused it goes on, as do those with `ignoresPause`, and all below them."),
    BINDING("IsPaused", is_paused, "-> paused: boolean", "Whether the game is paused."),
    {0},
};

const BindingTable binding_time = {
    "Time", functions, NULL,
    BINDING_HELP(
        "Game time, which counts frames. Timers and coroutines run before the frame's "
        "`Update` calls, wait while their object is inactive, and end when it is destroyed.")};
