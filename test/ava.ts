// The tests of a file run one by one, and files run two at a time. Ava's own `serial` option would queue the files too.
import ava from 'ava';

export default ava.serial;
