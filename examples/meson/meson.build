project('list-troubles', 'c', meson_version: '>= 0.58')

cc = meson.get_compiler('c')
build = meson.current_build_dir()

# A copy that `ompt-probe --vendor ompt-probe` made comes before an installed one.
if import('fs').is_file('ompt-probe/VERSION')
  run_command('sh', files('ompt-probe/cli/vendor/build-engine.sh'), build / 'ompt-probe-build',
              check: true)
  program = build / 'ompt-probe-build/ompt-probe'
  libprobe = declare_dependency(
    link_with: static_library('ompt-probe', 'ompt-probe/ompt-probe.c', pic: true,
                              override_options: ['c_std=gnu11']),
    include_directories: 'ompt-probe', compile_args: '-DOMPT_PROBE_HIDDEN')
else
  libprobe = dependency('ompt-probe')
  program = find_program('ompt-probe', native: true,
                         dirs: libprobe.get_variable(pkgconfig: 'bindir').replace('\\', ''))
endif

options = ['--only=test_lock_kind_wrong,num_devices_wrong']
if get_option('ompt_probe_from') != ''
  options += '--from=' + get_option('ompt_probe_from')
else
  foreach option, words : {'--cc': cc.cmd_array(), '--cflags': get_option('c_args'),
                           '--ldflags': get_option('c_link_args')}
    quoted = []
    foreach word : words
      quoted += '\'' + word.replace('\'', '\'\\\'\'') + '\''
    endforeach
    options += option + '=' + ' '.join(quoted)
  endforeach
  options += '--cache=' + build / 'ompt-probe.cache'
  options += meson.is_cross_build() ? ['--cross'] : []
  if get_option('ompt_probe_launcher') != ''
    options += '--launcher=' + get_option('ompt_probe_launcher')
  endif
endif

# Status 3, no OMPT, is a result.
variables = build / 'ompt-probe.sh'
measured = run_command(program, '--report', '--format=shell', '-o', variables, options, check: false)
if measured.returncode() not in [0, 3]
  error(measured.stderr())
endif
# An unchanged header keeps its date, so that nothing is rebuilt.
run_command('sh', '-c', '. "$0" && printf %s "$ompt_probe_header" >"$1.new" && ' +
                        'if cmp -s "$1.new" "$1"; then rm "$1.new"; else mv "$1.new" "$1"; fi',
            variables, build / 'ompt-probe-config.h', check: true)

flags = {}
foreach name : ['flags', 'libs']
  lines = run_command('sh', '-c', '. "$0" && eval "set -- $ompt_probe_c_@0@" && printf "%s\\n" "$@"'
                      .format(name), variables, check: true).stdout().strip()
  flags += {name: lines == '' ? [] : lines.split('\n')}
endforeach
ompt = declare_dependency(compile_args: flags['flags'], link_args: flags['libs'])

executable('demo', 'demo.c', dependencies: [libprobe, ompt])
